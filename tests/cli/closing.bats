#!/usr/bin/env bats
# What a reader must not miss: warnings, the last lines of a run, and scores that do not compare.
# shellcheck disable=SC2154 # bats sets stderr
load common

# bats file_tags=unhurried,any-platform

@test "a warning comes right after the score, and the last line repeats its cause" {
	FAKE_OTHERS=1.5 succeeds fake -q -c 1 pipe
	[[ $(grep -A 2 'Index Score' <<<"$output" | tail -n 1) == '* Warning: Other processes or guests took 75%'* ]]
	[ "${lines[-1]}" = 'Trust: low: other work was running. See the warnings above.' ]
	FAKE_RATE_pipe=100000,200000 succeeds fake -q -c 1 pipe
	says 'Trust: low: the samples differ widely'
	FAKE_RATE_pipe=200000,202000 succeeds fake -q -c 1 pipe
	[ "${lines[-1]}" = 'Trust: nothing was seen to disturb it. The widest spread is 0.5%.' ]
	lacks Warning
}

@test "warnings have colour on a terminal, and nowhere else" {
	needs script
	export FAKE_OTHERS=1.5 UB_BINDIR=$FAKE_PGMS TERM=xterm
	script -qec "'$RUN' -q -c 1 pipe" /dev/null >coloured </dev/null
	grep -q $'^\033\\[1;31m\\* Warning' coloured
	NO_COLOR=1 script -qec "'$RUN' -q -c 1 pipe" /dev/null >plain </dev/null
	run ! grep $'\033' plain results/fake-*-01
}

@test "a run ends with how it stands against the last one of this host, and a command that works" {
	exits 0 fake -c 1 pipe --label 'a b'
	[[ ${stderr_lines[-1]} == "Next, after your change: ./Run --against 'results/a b/fake-"*"-01.run'" ]]
	FAKE_HOST=other exits 0 fake -c 1 pipe
	[[ $stderr != *'last run'* ]]
	FAKE_RATE_pipe=124400 exits 0 fake -c 1 pipe
	[ "${stderr_lines[-2]}" = 'Against the last run: slower (a b); score -50.0% with 1 copy.' ]
	eval "exits 1 fake ${stderr_lines[-1]#Next: ./Run }"
	says 'old: a b,'
}

@test "scores over different tests stand beside the score over the shared ones" {
	fake -q -c 1 pipe execl syscall -o three.run
	fake -q -c 1 pipe syscall -o two.run
	succeeds fake report three.run two.run
	has_line '^  Score +252.0 +200.0$'
	has_line '^  Over the 2 shared tests +200.0 +200.0$'
	says 'different sets of tests'
	succeeds fake report two.run two.run
	lacks 'shared|different sets'
}

@test "a comparison of a file with itself says so first" {
	fake -q -c 1 pipe --label x
	fake -q -c 1 pipe -o other.run
	cp results/x/*.run copy.run
	for new in x copy.run; do
		succeeds fake compare x "$new"
		[ "${lines[1]}" = '* Warning: Both sides are the same files, so nothing can differ.' ]
	done
	succeeds fake compare x other.run --vs copy.run
	says 'is on both sides'
	succeeds fake compare x other.run
	lacks 'same files|on both sides'
}

@test "no format prints (null) of a run that knows next to nothing" {
	printf 'Pipe Throughput 1.0 lps (1.0 s, 1 samples)\nOdd Thing 2.0 fps (1.0 s, 1 samples)\n' >bare.txt
	fake import bare.txt "$FIXTURES/imports/lmbench-3.txt" -o runs 2>/dev/null
	FAKE_FAIL=pipe run fake -q -c 1 -i 2 pipe spawn -o runs/failed.run
	sed '/^machine\|^target\|^command\|^end/d; s/^\(test name=pipe suite=index\) .*/\1/' runs/failed.run >runs/cut.run
	for file in runs/*.run; do
		for format in $(formats_of report); do run_and_read fake report -v "$file" --format "$format"; done
		run_and_read fake report "$file" runs/bare-01.run
	done
	for format in $(formats_of compare); do run_and_read fake compare runs/bare-01.run runs/bare-01.run --format "$format"; done
	for format in $(formats_of history); do run_and_read fake history runs --format "$format"; done
}

@test "a CPU whose cores are named is still that of an older run, and other cores are another" {
	FAKE_MODEL='part 1' fake -q -c 1 pipe -o older.run
	FAKE_MODEL='part 1 [1, 1]' fake -q -c 1 pipe -o alike.run
	FAKE_MODEL='part 1 [1, 2]' fake -q -c 1 pipe -o other.run
	succeeds fake compare older.run alike.run
	lacks 'different CPU models'
	succeeds fake compare alike.run other.run
	says 'different CPU models'
}
