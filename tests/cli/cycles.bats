#!/usr/bin/env bats
# Cycles and stalls: in reports, and as the bases of verdicts.
load common

# record LABEL RATE...: a probed run of pipe for each rate, each in a boot of its own.
record() {
	local label=$1 rate
	shift
	for rate in "$@"; do
		FAKE_DISTURBED=${FAKE_DISTURBED:-0} FAKE_BOOT=$label$((++boots)) FAKE_RATE_pipe=$rate \
			fake -q -c 1 -t 0.1 --slice 10 pipe --label "$label" >/dev/null
	done
}

# bats test_tags=any-awk
@test "each test that is split over processes gets a copy on one CPU, and the classic ones stay free" {
	needs_linux
	needs_linux_platform
	real -q -c 1 -i 2 -t 0.05 -o x.run >/dev/null
	for test in spawn execl; do grep -q "^slice test=$test .* pinned_cpu=.* contention=" x.run; done
	# Its classic slices are long, and its pinned ones stay short and apart.
	[[ $(grep -c '^slice test=context1' x.run) == 2 && $(grep -c '^pinned test=context1 pinned_cpu=.* contention=' x.run) == 4 ]]
	for test in syscall copyout pipe; do grep -q "^slice test=$test .* contention=" x.run; done
	exits 1 grep -E '^slice test=(syscall|copyout|pipe) .*pinned' x.run
	[ "$(grep -o 'pinned_cpu=[0-9]*' x.run | sort -u | wc -l)" = "$(($(nproc) > 1 ? 2 : 1))" ]
}

# bats file_tags=unhurried,any-platform

@test "cycles leave out a sibling and the clock, and the classic rate keeps them" {
	export FAKE_DISTURBED=4 FAKE_MULTIPLY=3 FAKE_RATE_pipe=250000
	succeeds fake -q -c 1 pipe spawn -o a.run
	has_line '^Pipe Throughput +200000.0 lps'
	has_line '^pipe .* 250000.0 \+-0.0% +12000 \+-0.0% +0.0%$'
	says 'No steady rate for spawn'
	says 'The CPU was disturbed in 40% of the probed slices'
	FAKE_CLOCK=0.5 succeeds fake -q -c 1 pipe spawn --format json
	json_holds '.results[0] | (.cycles | near(12000)) and .cycles_low <= .cycles and .cycles <= .cycles_high
		and .cycles_unit == "cycles" and (.steady | near(125000)) and (.rate | near(100000))'
	json_holds '.results[1] | .cycles == null and .cycles_low == null and .steady == null'
}

@test "the report says what the unit is, and which kind of core" {
	FAKE_DISTURBED=0 FAKE_CORES='performance cores' succeeds fake -q -c 1 pipe
	says 'Steady rate Multiplies Stalls'
	says 'the unit is the time of one multiply'
	says 'cycles are from its performance cores'
}

@test "a run says why it has no cycles" {
	FAKE_DISTURBED=0 succeeds fake -q -c 1 -i 2 --slice 10 pipe
	says 'No steady rate for pipe: the run is too short'
	lacks 'disturbed|Other processes'
	succeeds fake -v -q -c 2 pipe
	says 'our own copies may move the probes'
}

# bats test_tags=any-awk
@test "stalls are shown and judged, and stolen time is none" {
	record base 100000
	FAKE_STALLED=0.1 record stalled 100000
	FAKE_STALLED=0.2 FAKE_STOLEN=0.2 record robbed 100000
	succeeds fake report results/stalled/*.run --format json
	json_holds '.results[0] | (.stall_share | near(0.1)) and (.steady | near(90000)) and (.cycles | near(10000))'
	succeeds fake report results/robbed/*.run --format json
	json_holds '.results[0] | .stall_share == 0 and (.steady | near(100000))'
	FAKE_DISTURBED=5 FAKE_STALLED=0.1 record noisy 100000
	exits 1 fake compare base noisy --format json
	json_holds '.changes[0] | .basis == "stalls" and (.change | near(-10)) and (.rate_change | near(-32.5))'
}

# bats test_tags=any-awk
@test "cycles decide where both sides saw a quiet CPU, and the classic change is shown in every format" {
	FAKE_DISTURBED=1 record calm 100000
	FAKE_DISTURBED=8 record slow 85000
	exits 1 fake compare calm slow --format json
	json_holds '.changes[0] | .basis == "cycles" and (.change | near(-15)) and (.rate_change + 46.3158 | fabs) < 1e-4'
	for format in text markdown commit html junit tap csv; do
		exits 1 fake compare calm slow --format "$format"
		has_line '46\.3'
	done
	FAKE_DISTURBED=10 record never 100000
	exits 0 fake compare calm never
	has_line '^pipe +1 +rate .* -47.4% .* inconclusive$'
	says 'pipe is not judged by its cycles'
}

# bats test_tags=any-awk
@test "equal cycles do not pass a classic rate that fell by a tenth, or in every run" {
	record base 100000 100100 99900
	record again 100000 100100 99900
	exits 0 fake compare base again --strict
	has_line '^pipe +1 +cycles .* same$'
	FAKE_DISTURBED=3 record sibling 100000 100100 99900
	exits 3 fake compare base sibling --strict
	says "fell by 15.0%. The likely cause is what slowed the new side's probes"
	exits 1 fake compare base sibling --fail-over 10
	FAKE_CLOCK=0.97 record clock 100000 100100 99900
	exits 3 fake compare base clock --strict
	has_line '^pipe +1 +rate .* -3.0% .* inconclusive$'
	FAKE_MISPLACED=0.3 record misplaced 100000 100100 99900
	exits 1 fake compare base misplaced
	has_line '^pipe +1 +rate .* -30.0% .* slower$'
}

# bats test_tags=any-awk
@test "cycles of two kinds of core are not compared" {
	FAKE_CORES='performance cores' record large 100000
	FAKE_CORES='efficiency cores' record small 50000
	run fake compare large small --format json
	json_holds '.changes[0] | .basis == "rate" and .cycles_change == null'
}

# bats test_tags=any-awk
@test "the probes of an older kindex give cycles too, which are not held against today's" {
	FAKE_COARSE=1 FAKE_DISTURBED=4 FAKE_STALLED=0.1 record old 100000{,,}
	succeeds fake report results/old/*-01.run --format json
	json_holds '.results[0] | (.cycles | near(10000)) and (.steady | near(90000))'
	FAKE_DISTURBED=4 FAKE_STALLED=0.1 record new 97000{,,}
	run fake compare old new --format json
	json_holds '.changes[0] | .cycles_change == null and .stalls_change == null and .basis == "rate"'
	noted classic_for_chunks
}

# bats test_tags=any-awk
@test "a damaged list of chunks is refused" {
	record base 100000
	for damage in 's/chunks=/&1:/' 's/chunks=[0-9]*/chunks=0/' 's/:500000:0:/:500000:500000:/' 's/chunks=[^ ]*/&,/' 's/:3000:/:x:/'; do
		sed "$damage" results/base/*.run >damaged.run
		refused chunks fake report damaged.run
	done
}

# bats test_tags=any-awk
@test "history finds a step in the cycles that noise hides in the rate" {
	for day in $(seq 0 11); do
		FAKE_DAY=$day FAKE_DISTURBED=$((day * 5 % 8)) record lab $(((day < 6 ? 100000 : 96000) + day % 3 * 50))
	done
	succeeds fake history lab --format json
	json_holds '.hosts[0].series[0] | (.cycles | length) == 12 and (.steps | length) == 1
		and (.steps[0] | .run == 6 and .basis == "cycles" and (.change + 4 | fabs) < 0.01)'
	exits 1 fake history lab --fail-over 2
	has_line '^pipe -c 1 multiplies +_{6}\|\^{5} '
	set -- fake history lab --fail-over 2 --since 2026-12-31
	succeeds "$@"
	FAKE_DAY=12 record lab 93000
	exits 1 "$@"
	FAKE_DAY=13 FAKE_DISTURBED=7 record lab 96000
	exits 0 "$@"
	FAKE_DAY=14 FAKE_MISPLACED=0.6 record lab 96000
	exits 1 "$@"
	FAKE_DAY=15 FAKE_STALLED=0.1 record lab 96000
	exits 1 "$@"
	# shellcheck disable=SC2154 # bats sets it
	[[ $stderr == *'lost 10.0% by its stalls'* ]]
}

# bats test_tags=any-awk
@test "a rate that lost in four boots of five is not the same, whatever the cycles say" {
	record old 100000 100100 99900 100000 100050
	for share in 0.14 0.12 0.13 0.10 -0.01; do FAKE_MISPLACED=$share record new 100000; done
	run fake compare old new --format json
	json_holds '.changes[0] | .verdict != "same" and .basis == "rate" and (.cycles_change | fabs) < 0.1'
	exits 1 fake compare old new --strict --fail-over 5
}

@test "the index is that of the rows' own figures" {
	FAKE_DISTURBED=8 record old 124400
	record new 62200
	exits 1 fake compare old new --format json
	json_holds '.changes[1] | .test == "index" and (.old | near(100)) and (.new | near(50)) and (.rate_change | near(-100 / 6))'
}

# bats test_tags=any-awk
@test "a host whose classic rate alone fell is named, and held against --fail-over" {
	for host in 1 2 3 4 5; do
		export FAKE_NODE=node$host
		record old 100000
		FAKE_MISPLACED=$((host == 5 ? 3 : 0))e-1 record new 100000
		record mild $((host == 5 ? 94000 : 100000))
	done
	exits 1 fake compare old new --fail-over 20 --format json
	json_holds '.changes[0].hosts == ["node5"]'
	exits 1 fake compare old mild --fail-over 5 --format json
	json_holds '.changes[0].hosts == ["node5"]'
}

# bats test_tags=unhurried,any-awk
@test "a test of several processes is not slower for having shared its CPU with a neighbour" {
	record base 100000
	FAKE_STALLED=0.45 FAKE_OTHERS=1.5 record crowded 88000
	exits 1 fake compare base crowded
	sed -i '/^slice /s/.* ns=\([0-9]*\).*/& pinned_ns=\1/' results/{base,crowded}/*.run
	exits 0 fake compare base crowded --format json
	json_holds '.verdict == "inconclusive" and (.changes[0].cycles_change | near(-12))'
}
