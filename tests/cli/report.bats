#!/usr/bin/env bats
# The report, from the fake agent's exact rates.
load common

# bats file_tags=unhurried,any-platform

@test "the classic part is laid out as UnixBench does, with SUM and AVERAGE" {
	FAKE_RATE_execl=1146.7 FAKE_RATE_pipe=325367.2 succeeds fake -q -c 1 pipe execl
	diff - <(sed -n '/^-----/,/Index Score/p' <<<"$output") <<'END'
------------------------------------------------------------------------
Benchmark Run: Fri Dec 25 2026 05:06:15 - 05:06:27
2 CPUs in system; running 1 parallel copy of tests

Execl Throughput                               1146.7 lps   (0.5 s, 10 samples)
Pipe Throughput                              325367.2 lps   (0.5 s, 10 samples)

System Benchmarks Partial Index              BASELINE       RESULT    INDEX
Execl Throughput                                 43.0       1146.7    266.7
Pipe Throughput                               12440.0     325367.2    261.5
                                                                   ========
     SUM of  2 items                                                  528.2
     AVERAGE                                                          264.1
System Benchmarks Index Score (Partial Only)                          264.1
END
	has_line '^   kindex [0-9.]+ \(BYTE UNIX style index\)$'
}

@test "the figures of 1998 come out, in the layout of 1991" {
	FAKE_RATE_execl=4.9 FAKE_RATE_context1=515.4 FAKE_RATE_copyout=1243.6 succeeds \
		fake -q -c 1 -t 3 -i 32 execl copyout context1 --baseline byte-3.11 --format 3.11
	diff - <(sed -n '/Start Benchmark/,/AVERAGE/s/ *$//p' <<<"$output") <<'END'
  Start Benchmark Run: Fri Dec 25 05:06:15 UTC 2026
   1 interactive users.
Pipe-based Context Switching Test           515.4 lps   (3 secs, 32 samples)
Execl Throughput Test                         4.9 lps   (3 secs, 32 samples)
System Call Overhead Test (copyout)        1243.6 lps   (3 secs, 32 samples)


                     INDEX VALUES
TEST                                        BASELINE     RESULT      INDEX

Execl Throughput Test                           16.5        4.9        0.3
Pipe-based Context Switching Test             1318.5      515.4        0.4
                                                                 =========
     SUM of  2 items                                                   0.7
     AVERAGE                                                           0.3
END
}

@test "JSON has the promised keys, unrounded figures and null for the unknown" {
	succeeds fake -q --format json
	json_holds '.machine.host == "fake" and .machine.cpus == 2 and .machine.governor == null'
	json_holds '.results | length == 12 and all(has("steady") and .unit == "lps")'
	json_holds '.results[1] | .test == "pipe" and .copies == 1 and (.rate | near(248800))
		and .baseline == 12440 and (.index | near(200))'
	# The indexes are 400, 200, 100, 200, 200 and 800.
	json_holds '.indexes[1] | .copies == 2 and .items == 6 and (.sum | near(1900))
		and (.average | near(1900 / 6)) and (.score | near(200 * pow(2; 1 / 3)))
		and (.shared_score | near(200))'
}

@test "the rate is the geometric mean of all samples, and the extra paragraph explains it" {
	FAKE_RATE_pipe=1e5,1e5,4e5,16e5 succeeds fake -q -c 2 -i 3 pipe
	has_line '^Pipe Throughput +400000.0 lps '
	has_line '^pipe +5.000 us +138.6%$'
}

@test "the notes give the five-test score, the derived baseline and the warning" {
	succeeds fake -q -c 1
	says 'use 200.0, over the five tests that both have.'
	says 'Score: 252.0 with 1 copy, where george has 10 (its figure for copyout is derived). It is not a full UnixBench score.'
	lacks 'SPARCstation|never measured'
	succeeds fake -q -c 1 -v
	says 'The baseline for copyout was never measured: it is derived'
	succeeds fake -q -c 1 copyout --format 3.11
	says 'copyout was never measured'
	succeeds fake -q -c 1 pipe
	lacks 'derived|five tests'
}

@test "a tie rounds as printf does, in the index and the score alike" {
	echo 'pipe 80000' >mine
	FAKE_RATE_pipe=14000 succeeds fake -q -c 1 -i 1 pipe --baseline mine
	has_line '^Pipe Throughput .* 1.8$'
	has_line 'Index Score .* 1.8$'
	FAKE_RATE_pipe=10000 succeeds fake -q -c 1 -i 1 pipe --baseline mine
	has_line 'Index Score .* 1.2$'
}

@test "an index too long for one line of bc is still right" {
	echo 'pipe 0.000001' >mine
	FAKE_RATE_pipe=1e14 succeeds fake -q -c 1 -i 1 pipe --baseline mine --format json
	json_holds '.indexes[0].score | near(1e21)'
}

@test "a test with no baseline is listed and not indexed" {
	succeeds fake -q -c 1 pipe execl --baseline byte-3.11
	has_line '^Pipe Throughput +--- +248800.0 +---$'
	has_line 'SUM of  1 items +104.2$'
	succeeds fake -q -c 1 pipe --baseline byte-3.11 --format json
	json_holds '.results[0].index == null and .indexes[0].items == 0 and .indexes[0].score == null'
}

@test "a misspelt name in a baseline is pointed out" {
	echo 'sycall 5' >mine
	succeeds fake -q -c 1 syscall --baseline mine
	says "The baseline has 'sycall' but no syscall"
}

@test "report prints the same again: in each format, any time zone, and without the baseline file" {
	for format in text 3.11 json; do
		echo 'pipe 7' >mine
		TZ=XST-5:30 fake -q -o "$format.run" --format "$format" --baseline mine >first
		rm mine
		TZ=YST8 fake report "$format.run" --format "$format" | diff first -
	done
	succeeds fake report text.run --baseline gnome1
	has_line '^Benchmark Run: Fri Dec 25 2026 10:36:15 '
	has_line '^Pipe Throughput +1115.6 '
}

@test "several runs stand side by side, with gaps where one lacks a test or a copy count" {
	fake -q -c 1 pipe -o a.run --label before >/dev/null
	FAKE_RATE_pipe=124400 FAKE_VERSION=2 fake -q pipe spawn -o b.run >/dev/null
	succeeds fake report a.run b.run
	has_line '^Label +before +-$'
	has_line '^  Pipe Throughput, lps +248800.0 +124400.0$'
	has_line '^  Process Creation, lps +- +2520.0$'
	has_line '^  Score +200.0 +141.4$'
	has_line '^2 copies$'
	says 'b.run: pipe has another workload version'
	succeeds fake report a.run b.run --format json
	json_holds 'map(.results | length) == [1, 4]'
}

@test "a label and a host name are only ever text" {
	# shellcheck disable=SC2016 # that nothing expands is the point
	label='$(touch x) `touch x`; "\n" %s %41 text=é '
	export FAKE_HOST=$'../a b\n\e[2J";quit\xff'
	succeeds fake -q -c 1 pipe --label "$label"
	says "Label: $label"
	says 'System: ../a b??[2J";quit?: FakeOS'
	succeeds fake report "results/$label"/_._a_b*.run --format json
	[ "$(jq -r .label <<<"$output")" = "$label" ]
	json_holds '.machine.host == "../a b\n\u001b[2J\";quit\ufffd"'
	[ -z "$(find . -name x -o -name 'a b*')" ]
}

@test "calls that could not be forced into the kernel are named" {
	FAKE_UNFORCED=gettimeofday succeeds fake -q -c 1 copyout
	says 'could not be forced into the kernel'
}

@test "-b describes less and -v more" {
	succeeds fake -q -c 1 pipe -b
	lacks 'CPU:'
	succeeds fake -q -c 1 pipe -v --seed 7
	has_line '^   governor: unknown$'
	has_line '^   seed: 7$'
}

@test "a run says when others took the CPUs" {
	FAKE_OTHERS=1 succeeds fake -q -c 2 pipe
	says "Other processes or guests took 50% of the machine's CPU time"
}
