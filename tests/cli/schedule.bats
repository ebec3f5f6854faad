#!/usr/bin/env bats
# The order and length of slices, from the requests that the fake agent gets.
load common

# bats file_tags=unhurried,any-awk,any-platform

@test "the recorded seed repeats the order, and another seed does not" {
	FAKE_LOG=first fake -q -c 1 -o a.run >/dev/null
	seed=$(fake report a.run --format json | jq .seed)
	FAKE_LOG=again fake -q -c 1 --seed "$seed" >/dev/null
	FAKE_LOG=other fake -q -c 1 --seed $((seed ^ 1)) >/dev/null
	cmp first again
	run ! cmp -s first other
	diff <(grep '^slice' first | sort) <(grep '^slice' other | sort)
}

@test "tests take turns, with fresh processes for each sample" {
	FAKE_LOG=requests fake -q -c 1 --seed 1 >/dev/null
	[ "$(grep -c '^slice test=pipe .* ns=10000000 ' requests)" = 500 ]
	[ "$(grep -c '^slice test=spawn .* ns=25000000 ' requests)" = 200 ]
	[ "$(awk '$1 == "slice" { print $2 }' requests | uniq | wc -l)" -gt 1400 ]
	# The pilot and ten samples.
	[ "$(awk '$2 == "test=pipe" && $1 ~ /start|finish/ { print $1 }' requests | uniq | wc -l)" = 22 ]
	[ "$(grep -c '^go' requests)" -lt 60 ]
}

@test "--slice can make a sample one piece" {
	fake -q -c 1 -i 3 --slice 9000 pipe -o a.run >/dev/null
	[ "$(grep -c '^slice .* ns=500000000$' a.run)" = 3 ]
	[ "$(grep -c '^slice' a.run)" = 3 ]
}

@test "-c is repeatable, takes multiples of the CPUs and has no cap" {
	succeeds fake -q -i 1 pipe -c 2x -c4 -c 100000 -c 1 --format json
	json_holds '[.indexes[].copies] == [4, 100000, 1]'
}

@test "a slow machine's samples stretch" {
	FAKE_RATE_spawn=5 succeeds fake -q -c 1 spawn pipe
	has_line '^Process Creation +5.0 lps +\(2.0 s, 10 samples\)$'
	has_line '^Pipe Throughput .*\(0.5 s, 10 samples\)$'
	says 'stretched to give every copy enough loops: spawn.'
}

@test "a test that fails midway has no result, and the others finish" {
	FAKE_FAIL=spawn troubled 'kindex: spawn: it was told to fail' fake -q -c 1 -o a.run
	has_line '^Process Creation +no measured results$'
	has_line 'SUM of  5 items +1700.0$'
	has_line '^Pipe Throughput .* 10 samples'
	says 'The index lacks spawn'
	troubled 'a test failed' fake report a.run --format json
	json_holds '.results[3] | .test == "spawn" and .rate == null and .failure == "it was told to fail"'
}

@test "one copy that did no work spoils the sample" {
	FAKE_IDLE=pipe troubled 'pipe: 1 of 4 copies did no work in sample 2' fake -q -c 4 pipe
	has_line 'no measured results'
}

@test "an agent that exits leaves an incomplete run with its finished samples" {
	FAKE_PLANS=8 troubled 'the agent exited' fake -q -c 1 pipe
	has_line '^Pipe Throughput +248800.0 lps +\(0.5 s, 3 samples\)$'
	says 'This run is incomplete'
	FAKE_PLANS=1 refused 'nothing was measured' fake -q
}

@test "progress is plain lines without a terminal" {
	run --separate-stderr fake -c 1 -i 2 pipe
	# shellcheck disable=SC2154 # run sets it
	output=$stderr
	has_line '^0:0[0-9] left, 1 copy, sample 2 of 2$'
	lacks $'\r|\e'
}

@test "progress is a bar on a terminal, without colour under NO_COLOR" {
	needs_linux
	export UB_BINDIR=$FAKE_PGMS TERM=xterm
	# shellcheck disable=SC2016 # script's shell expands it
	command='"$RUN" -c 1 -i 2 pipe'
	run script -qec "$command" /dev/null
	has_line $'\r\\[\e\\[36m#+.*left'
	NO_COLOR=1 run script -qec "$command" /dev/null
	has_line $'\r\\[#+ +\\] 0:0. left'
	lacks $'\e'
}

@test "slices that would all be alike vary in length, and still add up to the sample" {
	fake -q -c 1 -i 1 pipe syscall -o x.run >/dev/null
	[ "$(awk '$1 == "slice" { print $NF }' x.run | sort -u | wc -l)" -gt 90 ]
	[ "$(grep -c '^sample .* slices=50 .* ns=500000000 ' x.run)" = 2 ]
	fake -q -c 1 -i 1 pipe syscall --slice 10 -o y.run >/dev/null
	[ "$(awk '$1 == "slice" { print $NF }' y.run | sort -u)" = ns=10000000 ]
}
