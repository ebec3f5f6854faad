#!/usr/bin/env bats
# Histograms, and the verdicts of their percentiles.
load common

# bats file_tags=any-awk

USUAL=10000:600,20000:400
STALLED=10000:600,20000:380,2000000:20

# OLD NEW [OPTION...]: each side's events in a sample, as NS:COUNT.
judge() {
	fake -q ab "wrap:env FAKE_LATENCIES=$1" "wrap:env FAKE_LATENCIES=$2" wake-latency -c 1 --max-time 0.001 "${@:3}"
}

@test "the real tests keep each event of their samples" {
	needs_linux_platform
	succeeds real -q latency -c 2 -i 1 -t 0.01 -o x.run --format json
	json_holds '(.results | length) == 3 and all(.results[]; (.rate / .p50_ns | near(1)) and .p50_ns > 0 and .p50_ns <= (.p99_ns // .max_ns) and (.p99_ns // 0) <= .max_ns)'
	events=$(sed -n 's/^latencies test=timer-latency .*list=//p' x.run | tr , '\n' | awk -F : '{ sum += $2 } END { print sum }')
	[ "$events" -le "$(sed -n 's/^sample test=timer-latency .* all_loops=\([0-9]*\).*/\1/p' x.run)" ]
}

# bats file_tags=unhurried,any-platform

@test "a report gives p50, p99 and the maximum" {
	FAKE_LATENCIES=$STALLED succeeds fake -q wake-latency -c 1 -o x.run --format json
	json_holds '.results[0] | (.p50_ns / 10000 - 1 | fabs) < 0.016 and (.p99_ns / 2e6 - 1 | fabs) < 0.016 and .max_ns == 2e6 and .lower_is_better'
	succeeds fake report x.run
	has_line '^Wake-up Latency +100[0-9][0-9]\.[0-9] p50_ns'
	says 'and a maximum of 2000.0 us.'
	sed 's/list=10000:/list=0:/' x.run >damaged.run
	refused "no valid 'list'" fake report damaged.run
}

@test "a stall in one event of 50 is slower by p99, while p50 is the same" {
	exits 1 judge $USUAL $STALLED -o x.run --format json
	json_holds '.changes[0] | .basis == "p99" and .p50.verdict == "same" and .p99.verdict == "slower" and .new > 1.9e6'
	exits 1 fake compare x-a.run x-b.run
	says 'p50 +0.0% (same)'
	exits 1 fake compare x-a.run x-b.run --format csv
	has_line ',rate_change,hosts,p99_old,p99_new,p99_change$'
	has_line '^wake-latency,.*,(199|200)[0-9]{2}[.0-9]*,(199|200)[0-9]{4}[.0-9]*,-9[89][.0-9]*$'
	exits 1 fake compare x-a.run x-b.run --format html
	has_line 'class="line" d="M.*'
	has_line 'class="dashed" d="M.*'
}

@test "a history follows p99, and its gate fails on that" {
	for day in 1 2 3 4 5 6 7 8; do
		events=$USUAL
		if [ $day -gt 4 ]; then events=$STALLED; fi
		FAKE_DAY=$day FAKE_LATENCIES=$events fake -q wake-latency -c 1 --label nightly >/dev/null
	done
	exits 1 fake history nightly --fail-over 10
	says 'Step: wake-latency p99 -c 1'
}

@test "a report of latency is imported, and other formats name the percentile" {
	FAKE_LATENCIES=$USUAL fake -q wake-latency -c 1 -o x.run >report.txt
	succeeds fake report report.txt --format json
	json_holds '.results[0] | .test == "wake-latency" and (.rate / 10000 - 1 | fabs) < 0.016'
	succeeds fake report x.run --format github
	json_holds '[.[].unit] == ["1/p50_s", "1/p99_s"] and (.[1].value / 50000 - 1 | fabs) < 0.016'
	succeeds fake report x.run --format gobench
	has_line '^BenchmarkWake-latency/copies=1 [0-9]+ 100[0-9.]+ p50_ns (199|200)[0-9.]+ p99_ns$'
	says 'Unit p99_ns better=lower'
	succeeds fake report x.run --format csv
	has_line ',index,p99_ns,max_ns$'
	has_line ',p50_ns,1,100.*,(199|200)[0-9.]+,20000$'
	exits 1 judge $USUAL $STALLED --format csv
	has_line '^wake-latency,ns,p99,slower,'
}

@test "a row is the same only if both percentiles are known to be" {
	exits 0 judge $USUAL $USUAL --format json
	json_holds '.verdict == "same" and .changes[0].basis == "p50"'
	exits 1 judge $USUAL 11000:600,20000:400 --format json
	json_holds '.changes[0].basis == "p50"'
	exits 0 judge 10000:499 10000:499 --format json
	json_holds '.verdict == "inconclusive"'
	noted no_tail
}
