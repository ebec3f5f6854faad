#!/usr/bin/env bats
# What the suites beyond the index add to runs and verdicts, exactly: with the fake agent.
# shellcheck disable=SC2154 # bats sets stderr
load common

# bats file_tags=unhurried,any-platform

suites() {
	FAKE_SUITES=1 fake -q "$@"
}

# One run of points at these nanoseconds a load, from 4k up.
curve() {
	local size=4 ns
	{
		sed -n '1,/^machine name=host/p' "$FIXTURES/format-2.run"
		echo 'machine name=cache_bytes number=1048576'
		for ns; do
			echo "test name=mem-latency.${size}k suite=lmbench samples=1 sample_ns=1 version=1 unit=ns text=Point"
			echo "slice test=mem-latency.${size}k at_ns=1 loops=1000 ns=${ns}000" >>slices
			echo "sample test=mem-latency.${size}k copies=1 number=1 slices=1 loops=1000 ns=${ns}000" \
				'all_loops=1 user_ns=1 system_ns=1' >>slices
			size=$((2 * size))
		done
		printf '%s\n' 'section copies=1' 'state at_ns=1 time_ms=1'
		cat slices
	} >records
	cat records
	echo "end records=$(($(wc -l <records))) status=complete"
	rm slices
}

@test "a time is as one copy sees it, and a throughput is that of all copies" {
	succeeds suites getpid fsdisk -c 1 -c 2 --format json
	json_holds '[.results[] | select(.test == "getpid") | [.unit, .lower_is_better, (.rate | round)]] == [["ns", true, 50], ["ns", true, 100]]'
	json_holds '.results[] | select(.test == "fsdisk" and .copies == 2) | .unit == "KBps" and (.rate | near(580000)) and (.index | near(1000))'
	succeeds suites getpid -c 1 -v
	has_line '^Call getpid +50.00 ns +\(0.080 s, 10 samples\)$'
	has_line '^getpid +50.00 ns +250.0 ns +2.000 us '
	lacks george
}

@test "each suite has its own samples, unless they are given, and file tests are not sliced" {
	suites pipe getpid fsdisk -c 1 --slice 10 -o own.run
	[ "$(grep -c '^sample test=fsdisk.* slices=1 .* ns=500000000 ' own.run)" = 5 ]
	[ "$(grep -c '^sample test=getpid.* slices=8 .* ns=80000000 ' own.run)" = 10 ]
	[ "$(grep -c '^sample test=pipe .* slices=50 ' own.run)" = 10 ]
	succeeds suites getpid fsdisk -c 1 -i 2 -t 0.3
	[ "$(grep -c '(0.3 s, 2 samples)' <<<"$output")" = 2 ]
}

@test "format 2 opens as it did when it was written" {
	succeeds fake report "$FIXTURES/format-2.run" --format json
	json_holds '[.results[] | select(.copies == 1) | [.test, .unit, (.rate | if . then . * 1e5 | round / 1e5 else . end)]] ==
		[["context1", "lps", 40000], ["getpid", "ns", null], ["command", "s", 2], ["command-sys", "s", 0.002],
		["command-user", "s", 0.00025], ["ctx2", "us", 4], ["fsdisk", "KBps", 580000], ["pipe-latency", "us", 10], ["ring1", "us", 1]]'
	json_holds '.results[1].skipped == "it lacks a part" and .machine.command == "make -j2"'
}

@test "file tests join the index, and the six keep a score of their own" {
	succeeds suites index -c 1 -i 1 --format json
	six=$(jq '.indexes[0].score' <<<"$output")
	succeeds suites all -c 1 -i 1 --format json
	json_holds ".indexes[0] | .items == 7 and (.suite_score | near($six)) and .score > .suite_score"
	json_holds 'all(.results[]; .test != "command")'
}

@test "a longer time is a loss, in a verdict and in an index" {
	suites getpid -c 1 -o old.run
	FAKE_RATE_getpid=10000000 suites getpid -c 1 -o new.run
	exits 1 fake compare old.run new.run --format json
	json_holds '.changes[0] | .verdict == "slower" and (.change | near(-50)) and (.old | near(50)) and (.new | near(100))'
	exits 1 fake compare old.run new.run
	has_line '^getpid .* 50.00ns +100.0ns +\+100% '
	exits 1 fake compare old.run new.run --format commit
	has_line '^  getpid +1 +rate +50.00ns +100.0ns '
	lacks '.{73}'
	fake baseline old.run mine
	grep -q '^getpid 50.* ns version 1$' results/mine.baseline
	succeeds fake report new.run --baseline mine --format json
	json_holds '.results[0].index | near(5)'
	exits 1 fake compare old.run new.run --baseline mine --format json
	json_holds '.changes[1] | .test == "index" and (.old | near(10)) and (.new | near(5))'
}

@test "a net switch is measured through its inputs, and judged on its own" {
	succeeds suites ctx2 -c 1 --format json
	json_holds '[.results[].test] == ["ctx2", "pipe-latency", "ring1"] and (.results[0].rate | near(4))'
	exits 1 suites ab local 'wrap:env FAKE_RATE_ring1=2000000' ctx2 -c 1 --format json
	json_holds '[.changes[].verdict] == ["slower", "same", "faster"] and (.changes[0].new | near(4.5))'
	FAKE_RATE_ring1=100000 succeeds suites ctx2 -c 1
	says 'Skipped ctx2: in one sample, passing the token cost as much as the switch'
}

@test "ab goes on until a net figure is decided too, and no longer" {
	noisy='wrap:env FAKE_RATE_pipe-latency=400000,400400,399600'
	exits 0 suites ab "$noisy" 'wrap:env FAKE_RATE_pipe-latency=400000' ctx2 -c 1 --margin 1 --strict -o x.run
	[ "$(grep -c '^sample test=ring1' x-a.run)" = 10 ]
}

@test "advice for a command can be followed" {
	FAKE_RATE_command=1,2,3 suites command --command make -o old.run
	FAKE_RATE_command=1,2,3 succeeds suites --against old.run --command make
	says '--command COMMAND -c 1'
}

@test "a fact that an older kindex did not record is no difference" {
	suites pipe -c 1 -o old.run
	sed 's/^machine name=governor$/machine name=file_system text=xfs/' old.run >new.run
	grep -q xfs new.run
	succeeds fake compare old.run new.run
	lacks differs
}

@test "levels are read off the curve, and only where it has them" {
	curve 1 1 1 3 4 4 5 9 15 80 90 >steps.run
	succeeds fake report steps.run --format json
	json_holds '[.results[] | select(.test | test("^mem-(l[12]|main)")) | .rate | round] == [1, 4, 90]'
	json_holds '[.results[3:6][].test] == ["mem-latency.4k", "mem-latency.8k", "mem-latency.16k"]'
	curve 1 1 1 1 1 1 60 61 >short.run
	succeeds fake report short.run
	says 'Skipped mem-l2: the curve shows no second plateau'
	says 'Skipped mem-main: the curve does not reach twice the size of the last cache'
	curve 1 1 1 1 1 4 4 9 15 80 90 >later.run
	succeeds fake compare steps.run later.run
	says 'mem-l2 was read at different sizes'
}

@test "a skipped test is an error only if it was named, or the old side has it" {
	FAKE_SKIP=getpid succeeds suites calls pipe -c 1 -o without.run
	says 'Skipped getpid: it lacks a part.'
	lacks 'no measured results'
	FAKE_SKIP=getpid troubled 'getpid: this machine cannot run it: it lacks a part' suites getpid -c 1
	suites calls pipe -c 1 -o with.run
	troubled 'not whole' fake compare with.run without.run
	says 'the new side skipped getpid at -c 1: it lacks a part'
	succeeds fake compare without.run with.run
	FAKE_SKIP=getpid troubled 'not whole' suites --against with.run
	FAKE_SKIP=getpid succeeds suites --against without.run
	fake baseline without.run partial
	run ! grep getpid results/partial.baseline
}

@test "ab goes on without a test that the old side cannot run, and fails if only the new one cannot" {
	succeeds suites ab 'wrap:env FAKE_SKIP=getpid' local calls pipe -c 1
	says 'Skipped getpid at -c 1: it lacks a part'
	troubled 'getpid: the new side cannot run it' suites ab local 'wrap:env FAKE_SKIP=getpid' calls pipe -c 1
	exits 125 suites bisect local 'wrap:env FAKE_SKIP=getpid' calls pipe -c 1
}

@test "bisect gives every test its samples before it stops" {
	exits 1 suites bisect local 'wrap:env FAKE_RATE_ring1=500000' ring1 getpid -c 1
	[[ $stderr == *'ring1 lost'* ]]
}

@test "a command's three times each get a verdict" {
	exits 1 suites ab local 'wrap:env FAKE_SYSTEM_NS=2260000' command --command make --format json
	json_holds '[.changes[] | [.test, .verdict]] == [["command", "same"], ["command-sys", "slower"], ["command-user", "same"]]'
	succeeds suites ab 'wrap:env FAKE_SYSTEM_NS=0' local command --command make --format json
	json_holds '.verdict == "inconclusive" and any(.notes[]; test("old side skipped command-sys.*too small"))'
	exits 125 suites bisect 'wrap:env FAKE_SYSTEM_NS=0' local command --command make
}

@test "--against never takes a command from a file, and compare tells when two differ" {
	suites command --command 'make old' -o old.run
	refused 'give --command (it was: make old)' suites --against old.run
	succeeds suites --against old.run --command 'make new'
	says 'The two sides timed different commands'
}

@test "a sweep doubles the copies up to the CPUs, and shows the efficiency" {
	FAKE_CPUS=6 succeeds fake -q pipe -c sweep -i 1
	has_line '^Scaling efficiency +-c 1 +-c 2 +-c 4 +-c 6$'
	has_line '^pipe +100% +50% +25% +17%$'
	succeeds fake -q pipe -i 1
	lacks Scaling
}

@test "context1 says how its processes were placed, and compare says when that changed" {
	FAKE_TOGETHER=3 succeeds fake -q context1 -c 1 --slice 50 -o old.run
	says 'The two processes of context1 shared a CPU at the end of 30% of its slices.'
	FAKE_TOGETHER=9 succeeds fake -q --against old.run
	says "in 30% of the old side's slices and 90% of the new side's"
}

@test "lmbench's tables have a row for each run" {
	FAKE_HOST=first suites lmbench -c 1 -o first.run
	FAKE_HOST=$'second\033[2J' FAKE_SKIP=ring1 suites lmbench -c 1 -o second.run
	succeeds fake report first.run second.run --format lmbench
	has_line '^Host +OS +Mhz +Null +Null +Simple /bin/sh +Mmap +2-proc +8-proc'
	has_line '^first +FakeOS 1.0( +-){6} +4.000 +- +-$'
	has_line '^second\?\[2 +FakeOS 1.0 +10.00( +-){4}$'
	says 'second.run: ring1: it lacks a part'
	refused 'does not go with compare' fake compare first.run second.run --format lmbench
}
