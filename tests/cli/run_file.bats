#!/usr/bin/env bats
# Reading run files and console logs.
load common

# bats file_tags=unhurried,any-platform

@test "format 1 of run files, console logs and baselines opens whole" {
	for file in format-1.run format-1.log; do
		# The run file carries a baseline of its own.
		if [ "$file" = format-1.log ]; then set -- --baseline "$FIXTURES/format-1.baseline"; fi
		succeeds fake report "$FIXTURES/$file" --format json "$@"
		jq -e --slurpfile old "$FIXTURES/$file.json" '
			. as $new | $old[0] | [paths(scalars) as $path | select($path | index("notes") | not)
				| [getpath($path), ($new | getpath($path))]
				| .[0] == .[1] or (.[0] / .[1] - 1 | fabs) < 1e-12] | all' <<<"$output"
	done
}

@test "awk can read a run file" {
	fake -q -c 1 -o a.run >/dev/null
	run awk -f "$ROOT/src/model/record/record.awk" -f "$ROOT/bench/rates.awk" a.run
	has_line '^pipe 248800.000$'
}

@test "CRLF, a BOM, blank lines and a lost last newline change nothing" {
	fake -q -o a.run >expected
	printf '\xef\xbb\xbf\n%s' "$(sed 's/$/\r/; 5s/^/\n/' a.run)" >b.run
	fake report b.run | diff expected -
}

@test "a damaged or newer run file is refused with file and line" {
	fake -q -c 1 -i 2 -t 0.02 --slice 10 pipe -o a.run >/dev/null
	slice=$(grep -n -m 1 '^slice' a.run | cut -d : -f 1)
	sample=$((slice + 2))
	while IFS='~' read -r edit message; do
		sed "$edit" a.run >b.run
		refused "b.run:$message" fake report b.run
	done <<END
1s/=9/=99/~1: run file format 99 is newer
1d~1: this is not a kindex run file
${slice}s/loops=2/loops=3/~$sample: the run file is damaged: this sample is not the sum
${sample}s/ ns=2/ ns=3/~$sample: the run file is damaged: this sample is not the sum
${slice}d~$((sample - 1)): the run file is damaged: this sample is not the sum
${slice}s/loops=/loops=-/~$slice: the run file is damaged: this slice record has no valid 'loops'
${slice}s/=pipe/=pip/~$slice: the run file is damaged: this record names no test
${slice}s/^slice/slide/~$slice: the run file is damaged: an unknown kind
${sample}p~$((sample + 1)): the run file is damaged
3d~$(($(wc -l <a.run) - 1)): the run file is damaged: lines were lost
END
	cat a.run a.run >b.run
	refused 'something follows the closing record' fake report b.run
	refused 'absent.run: No such file' fake report absent.run
	refused 'is not a kindex run file' fake report "$PGMS/pipe"
}

@test "a file cut anywhere is incomplete or refused, and never gives another rate" {
	fake -q -c 1 -i 2 -t 0.01 pipe -o a.run >/dev/null
	for size in $(seq 0 23 $(($(wc -c <a.run) - 2))); do
		head -c "$size" a.run >b.run
		troubled b.run fake report b.run
		[ -z "$(awk '/ lps / && $3 != "248800.0"' <<<"$output")" ]
	done
}

@test "a run is read from the middle of a console log" {
	"$FAKE_PGMS/kindex-measure" -c 1 -i 2 >printed 2>&1
	fake -q -c 1 -i 2 >expected
	{
		printf 'U-Boot\0\xff\r\n%20000s\r\n# ./kindex-measure\r\n' ''
		sed 's/^/[12:00:01] /; s/$/\r/; 9s/^/[ 4.1] eth0: link up\r\n/; 20s/\r/[ 5.0] usb 1-1\r/' printed
		printf '# '
	} >console.log
	fake report console.log | diff expected -
}

@test "damage in a console log is detected" {
	"$FAKE_PGMS/kindex-measure" -q -c 1 -i 2 >log
	sed '40s/loops=./loops=9/' log >changed
	refused 'changed:40: this record is damaged' fake report changed
	sed '40s/ test=/[ 5.0] usb 1-1\n&/' log >broken
	refused 'broken:40: this record is damaged' fake report broken
	sed 40d log >gap
	refused 'gap:40: the log is damaged: record 41 stands where 40 should' fake report gap
	sed 1,3d log >headless
	refused 'headless:1: the log is damaged' fake report headless
	cat log log >twice
	refused 'a second run starts here' fake report twice
	sed '$d' log >short
	troubled incomplete fake report short
}

@test "a crash that cuts the last line, or leaves NULs, costs only the unfinished samples" {
	"$FAKE_PGMS/kindex-measure" -q -c 1 pipe | sed -n '205{s/ loops.*/[ 9.1] Kernel panic/p;q};p' >panic
	fake -q -c 1 pipe -o a.run >/dev/null
	{ head -n 204 a.run && head -c 100000 /dev/zero; } >zeroes
	for file in panic zeroes; do
		troubled incomplete fake report "$file"
		has_line '^Pipe Throughput +248800.0 lps +\(0.5 s, 3 samples\)$'
	done
}

@test "a run file whose lines end in CR alone is refused with that cause" {
	tr '\n' '\r' <"$FIXTURES/format-1.run" >old-mac.run
	refused 'its lines end in CR alone' fake report old-mac.run
}
