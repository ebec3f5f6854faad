#!/usr/bin/env bats
# The user's own workload.
# shellcheck disable=SC2154,SC2016 # bats sets stderr; the commands expand their own variables
load common

workload() {
	real -q command "$@"
}

@test "it runs three times after a warm-up, each after --prepare, in the user's folder and environment" {
	MINE=value succeeds workload --prepare 'echo prepare >>log' --command 'echo "run $MINE" >>log; echo noise' --format json
	[ "$(uniq log | wc -l)" = 8 ]
	[ "$(grep -c '^run value$' log)" = 4 ]
	[ "$(head -1 log)" = prepare ]
	json_holds '[.results[].test] == ["command", "command-sys", "command-user"] and (.results[0].samples | length) == 3'
}

@test "its time is the command's, without that of --prepare" {
	succeeds workload -i 1 --prepare 'awk "BEGIN { while (i < 3e6) i++ }"' --command 'sleep 0.1' --format json
	json_holds '.results[0] | .unit == "s" and .rate >= 0.1 and .user_ns + .system_ns < 4e7'
}

@test "it comes on top of the tests, and in several copies only if -c is given" {
	succeeds real -q -i 1 -t 0.02 --command 'echo "$KINDEX_COPIES" >>log' --format json
	json_holds '[.results[] | select(.copies == 1)] | length == 9'
	[ "$(sort -u log)" = 1 ]
	workload -i 1 -c 2 --command 'echo "$KINDEX_COPY" >>copies'
	[ "$(sort copies | tr -d '\n')" = 0011 ]
}

@test "a failure shows the last output, made harmless" {
	troubled 'command: --command exited with status 3; its last line: bad ?[2J' \
		workload --command 'seq 100; printf "bad \033[2J\n" >&2; exit 3'
	[[ $stderr == *$'| 99\n| 100\n'* && $stderr != *'| 50'* ]]
	troubled '--prepare exited with status 127' workload --prepare no-such-program --command 'touch ran'
	[ ! -e ran ]
}

@test "it has a watchdog only with --timeout, and leaves no process" {
	FAKE_SUITES=1 FAKE_LOG=requests fake -q command --command make
	grep -q '^start test=command .*timeout_ns=9223372036854775807 ' requests
	troubled 'hung: no answer for 0.2 s' workload --timeout 0.2 --command 'sleep 60 & echo $! >pids; wait'
	eventually all_gone pids
}

@test "it has a session of its own, with no terminal to wait at, and all of that is ended" {
	needs_linux
	workload -i 1 --command 'timeout 60 sleep 60 & echo $! >>pids; cut -d " " -f 1,6,7 /proc/$PPID/stat >ids'
	read -r copy session terminal <ids
	[[ $copy == "$session" && $terminal == 0 ]]
	eventually all_gone pids
}

@test "a run that was suspended is prepared and made again" {
	succeeds workload -i 1 --prepare 'echo prepare >>log' \
		--command 'echo run >>log; if [ "$(wc -l <log)" = 4 ]; then kill -CONT $PPID; fi'
	[ "$(uniq log | wc -l)" = 6 ]
	says 'suspended and resumed'
}

# bats test_tags=any-awk
@test "it runs under wrap: and switch:, and takes no files to programs that are there already" {
	workload -i 1 --on 'wrap:env SIDE=wrapped' --command 'echo "$SIDE" >wrapped'
	[ "$(cat wrapped)" = wrapped ]
	reaches_a_verdict real -q ab 'switch:sh -c "echo a >state"' 'switch:sh -c "echo b >state"' command -i 2 --max-time 0 \
		--command 'cat state >>seen'
	[ "$(sort seen | tr -d '\n')" = aaabbb ]
	refused 'nothing is copied there' real ab ssh:far ssh:far --pgms-a there --with . --command true
}

@test "bad usage" {
	troubled 'it needs --command' workload --prepare true
	refused 'only once' workload --command true --command true
	refused 'up to 2000 bytes' workload --command "$(printf '%02001d' 0)"
	troubled 'it needs --command' workload
}
