#!/usr/bin/env bats
# Two targets in alternation.
load common

teardown() {
	if [ -n "${OWN:-}" ]; then own_processes | xargs -r kill -KILL; fi
}

samples_of() {
	grep -c "^sample test=$1 " "$2"
}

# A switch that logs its side and sets the fake agent's rate.
switch() {
	echo "switch:sh -c 'echo $1 >>switches; echo $2 >rate; ${3:-}'"
}

# bats test_tags=unhurried
@test "a slower side is found, both runs are saved, and compare gives the same again" {
	exits 1 fake -q ab local 'wrap:env FAKE_RATE_pipe=246312' -c 1 --margin 0.5 --label try --format json
	json_holds '.paired and .verdict == "slower" and (.changes[] | select(.test == "pipe") | .change | near(-1))'
	json_holds '[.changes[] | select(.verdict == "same")] | length == 6'
	first=$output
	exits 1 fake compare try-a try-b --format json
	[ "$output" = "$first" ]
	exits 0 fake compare try-b try-a
	has_line '^Verdict: faster'
	fake -q ab local 'wrap:env FAKE_RATE_pipe=246312' -c 1 --label try >/dev/null
	exits 1 fake compare try-a try-b --format json
	json_holds '.paired and (.old | length) == 2'
	fake report results/try-b/*-01.run | diff - results/try-b/*-01
}

# bats test_tags=any-awk
@test "one side runs at a time, and either may lead a pair" {
	reaches_a_verdict real -q ab local local pipe syscall -c 1 -i 2 -t 0.1 --max-time 0 -o x.run
	# shellcheck disable=SC2016 # it is awk
	awk -f "$ROOT/src/model/record/record.awk" -f <(echo '$1 == "slice" {
		print FIELD["at_ns"], FIELD["ns"], FIELD["test"], FILENAME }') x-a.run x-b.run | sort -n >slices
	[ "$(wc -l <slices)" -ge 8 ]
	awk '$1 < end { exit 1 } { end = $1 + $2 }
		NR % 2 == 0 && ($3 != test || $4 == side) { exit 1 } { test = $3; side = $4 }' slices
	[ "$(awk 'NR % 2 { print $4 }' slices | sort -u | wc -l)" = 2 ]
}

# bats test_tags=unhurried,any-awk
@test "only undecided tests go on, from one look to the next" {
	wobbly='wrap:env FAKE_RATE_pipe=241500,256300'
	exits 0 fake -q ab local "$wobbly" pipe spawn -c 1 -o x.run --strict
	[ "$(samples_of spawn x-b.run)" = 10 ]
	[ "$(samples_of pipe x-b.run)" = 40 ]
	exits 3 fake -q ab local "$wobbly" pipe spawn -c 1 -o x.run --strict --max-time 0
	[ "$(samples_of pipe x-a.run)" = 10 ]
	says 'run: ./Run ab A B pipe -c 1 --max-time'
}

# bats test_tags=unhurried,any-awk
@test "two pairs of samples give no verdict, however well they agree" {
	exits 0 fake -q ab local 'wrap:env FAKE_RATE_pipe=230000' pipe -c 1 -i 2 --max-time 0 --format json
	json_holds '.changes[0] | .verdict == "inconclusive" and .low == null'
	exits 1 fake -q ab local 'wrap:env FAKE_RATE_pipe=230000' pipe -c 1 -i 2 -o x.run
	[ "$(samples_of pipe x-a.run)" = 4 ]
}

# bats test_tags=unhurried,any-awk
@test "a test that fails on one side stops on both, and the others are judged" {
	troubled 'spawn: it was told to fail' fake -q ab local 'wrap:env FAKE_FAIL=spawn' pipe spawn -c 1
	has_line '^pipe .* same$'
	lacks '^spawn'
}

# bats test_tags=unhurried,any-awk
@test "a side that dies, or has other workloads, gives no clean verdict" {
	troubled 'the agent exited' fake -q ab local 'wrap:env FAKE_PLANS=300' pipe -c 1
	says 'is incomplete'
	refused 'same workload versions' fake -q ab local 'wrap:env FAKE_VERSION=2'
}

# bats test_tags=unhurried,any-awk
@test "a wrapper's words are split as a shell would, and not expanded" {
	# shellcheck disable=SC2016 # that nothing expands is the point
	succeeds fake -q pipe -c 1 --format json --on 'wrap:env FAKE_HOST="a \"b"\ '"'"'$HOME *|'"'"
	# shellcheck disable=SC2016
	json_holds '.machine.host == "a \"b $HOME *|"'
	refused 'use sh -c' fake --on 'wrap:true > x'
	refused 'quote is not closed' fake --on 'wrap:env "x'
	refused 'needs a command' fake --on 'wrap: '
	refused 'is no target' fake ab local pipe
	refused 'ab takes two targets' fake ab local
	refused 'both sides must be switch:' fake ab local switch:true
}

# bats test_tags=unhurried,any-awk
@test "a wrapper that is missing, exits early or hangs is an error; a banner does no harm" {
	refused 'nonesuch: No such file' fake ab local wrap:nonesuch
	refused 'before any agent answered, it exited with status 0' fake ab wrap:true local
	refused 'the target says: no entry' fake ab local "wrap:sh -c 'echo no entry; exit 3'"
	refused 'no agent answered' fake ab local "wrap:sh -c 'exec sleep 600'" --timeout 1
	[ ! -e results ]
	exits 0 fake -q ab local "wrap:sh -c 'cd /; printf \"Welcome\\n> \"; exec \"\$0\"'" pipe -c 1
	has_line '^Verdict: same'
}

# bats test_tags=any-awk
@test "--pgms-b gives a side its own build" {
	exits 1 real -q ab local 'wrap:env FAKE_RATE_pipe=1' --pgms-a "$FAKE_PGMS" --pgms-b "$FAKE_PGMS" pipe -c 1 -i 2
	refused 'absent/kindex-agent: No such file' fake ab local local --pgms-b absent
}

# bats test_tags=unhurried,any-awk
@test "switch: sides take turns in blocks, and the machine is left as A set it" {
	FAKE_RATE_pipe=$PWD/rate exits 1 fake -q ab "$(switch a 1000)" "$(switch b 800)" pipe -c 1 -i 3
	has_line '^pipe .* -20.0% +-20.0\.\.-20.0 +slower$'
	[ "$(tail -n 1 switches)" = a ]
	[ "$(wc -l <switches)" -le 11 ]
}

# bats test_tags=unhurried,any-awk
@test "a failed switch is an error, and the machine still goes back" {
	refused 'failed: it exited with status 7' fake -q ab "$(switch a 1)" "$(switch b 1 'exit 7')"
	[ "$(xargs <switches)" = 'a b a' ]
	rm switches
	# shellcheck disable=SC2016 # the switch's shell expands it
	troubled 'failed: it exited with status 1' \
		fake -q ab "$(switch a 1)" "$(switch b 1 '[ $(grep -c b switches) -lt 4 ]')" pipe -c 1
	[ "$(tail -n 1 switches)" = a ]
}

# bats test_tags=any-awk
@test "Ctrl-C leaves no process, and the machine as A set it" {
	needs_linux
	own_programs
	"$RUN" -q ab "$(switch a 1)" "$(switch b 1)" context1 -c 1 -i 1000 -o x.run >/dev/null 2>&1 3>&- &
	running=$!
	is_b() { [ "$(tail -n 1 switches)" = b ]; }
	eventually has_samples x-b.run 1
	eventually is_b
	kill -INT "$running"
	wait "$running" || status=$?
	[ "$status" = 2 ]
	[ "$(tail -n 1 switches)" = a ]
	none_left
	grep -q status=incomplete x-a.run
}
