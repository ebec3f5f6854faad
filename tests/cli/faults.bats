#!/usr/bin/env bats
# Tests that fail, and runs that are disturbed or ended. No process may stay behind.
load common

teardown() {
	if [ -n "${OWN:-}" ]; then own_processes | xargs -r kill -KILL; fi
	if [ -n "${OPEN_FOLDER:-}" ]; then rm -rf "$OPEN_FOLDER"; fi
}

start_run() {
	needs_linux
	own_programs
	"$RUN" -q -c 2 -t 0.1 -o a.run "$@" >printed 2>complaints 3>&- &
	RUNNING=$!
}

finish_run() {
	status=0
	wait "$RUNNING" || status=$?
	output=$(cat printed complaints)
	[ "$status" = "$1" ] || fail "wanted status $1"
}

@test "killed, hung and starved tests are named with their cause, and the others finish" {
	needs_linux
	own_programs
	troubled 'hang: hung: no answer for 2 s' "$RUN" -q -c 2 -i 2 -t 0.05 --timeout 2 killed hang greedy pipe
	[ "$(grep -c 'no measured results' <<<"$output")" = 3 ]
	says 'FAILED: killed: a copy was killed by signal 9'
	says 'FAILED: greedy: dup: Too many open files (the descriptor limit is 16'
	has_line '^Pipe Throughput .* 2 samples'
	eventually none_left
}

@test "a missing program fails only its own test" {
	own_programs
	rm "$OWN/spawn" "$OWN/execl-image"
	troubled 'spawn: No such file' "$RUN" -q -c 1 -i 1 -t 0.02
	says 'FAILED: execl: ./execl-image: No such file'
	has_line 'SUM of  4 items'
}

@test "the harness running out of descriptors is a failure of that test" {
	needs_linux
	own_programs
	troubled 'pipe: Too many open files (the descriptor limit is 30; raise it or lower -c)' \
		prlimit --nofile=30 "$RUN" -q -i 1 -t 0.02 -c 50 -c 1 pipe
	has_line '^Pipe Throughput +[0-9.]+ lps'
	none_left
}

@test "running out of processes fails the test, in the loop or in the harness" {
	needs_linux
	needs_root
	# The limit does not bind root, and counts all of a user's processes: use one who has none.
	OPEN_FOLDER=$(mktemp -d /tmp/kindex-test.XXXXXX)
	OWN=$OPEN_FOLDER/pgms
	cp -R "$PGMS" "$OWN"
	cp -R "$RUN" "$ROOT/src" "$ROOT/baselines" "$OPEN_FOLDER"
	chmod -R a+rwX "$OPEN_FOLDER"
	cd "$OPEN_FOLDER"
	limited() {
		ASAN_OPTIONS=detect_leaks=0 TMPDIR=/tmp prlimit --nproc=6 \
			setpriv --reuid=61234 --regid=61234 --clear-groups ./Run -q -i 1 -t 0.1 "$@"
	}
	troubled 'spawn: fork: ' limited -c 4 spawn
	says '(the process limit is 6'
	troubled 'pipe: fork: ' limited -c 20 pipe
	has_line 'no measured results'
	none_left
}

@test "Ctrl-C, SIGTERM and SIGKILL leave no process, and the finished samples" {
	for signal in INT TERM KILL; do
		rm -rf a.run own-pgms
		start_run -i 1000 context1 execl spawn
		eventually has_samples a.run 3
		kill "-$signal" "$RUNNING"
		if [ "$signal" = KILL ]; then
			finish_run 137
			eventually none_left
		else
			finish_run 2
			says 'This run is incomplete: it was interrupted'
			none_left
		fi
		troubled incomplete "$RUN" report a.run
		has_line 'SUM of  3 items'
	done
}

@test "SIGKILL in the middle of a long slice, or of a hang, ends everything at once" {
	start_run -i 1 -t 600 --slice 600000 context1
	eventually grep -qs '^shape' a.run
	kill -KILL "$RUNNING"
	finish_run 137
	eventually none_left
	rm -r own-pgms
	start_run --timeout 600 hang
	hanging() { [ "$(own_processes hang | wc -l)" = 4 ]; }
	eventually hanging
	kill -KILL "$RUNNING"
	finish_run 137
	eventually none_left
}

@test "a killed agent takes its copies with it" {
	needs_linux_platform
	start_run -i 1000 context1 execl
	eventually has_samples a.run 2
	kill -KILL "$(own_processes kindex-agent | sort -n | head -n 1)"
	finish_run 2
	says 'the agent was killed by signal 9'
	eventually none_left
}

@test "a run that was suspended says so, and is not taken for hung" {
	start_run -i 1 -t 1 --slice 1000 --timeout 1 pipe
	eventually grep -qs '^shape' a.run
	sleep 0.2
	mapfile -t stopped < <(own_processes)
	kill -STOP "${stopped[@]}"
	sleep 2.5
	kill -CONT "${stopped[@]}"
	finish_run 0
	says 'The run was suspended and resumed'
	[ "$(grep -c '^slice' a.run)" = 1 ]
}

# bats test_tags=any-awk
@test "so does one in which only a test's second process was suspended" {
	start_run -i 1 -t 1 --slice 1000 context1
	eventually grep -qs '^shape' a.run
	sleep 0.3
	for process in $(own_processes context1); do
		# A copy leads its process group, and its helper does not.
		if [ "$(cut -d ' ' -f 5 "/proc/$process/stat")" != "$process" ]; then helper=$process; fi
	done
	kill -STOP "$helper"
	sleep 0.3
	kill -CONT "$helper"
	finish_run 0
	says 'The run was suspended and resumed'
}

@test "a second run cannot take the file of one that is under way" {
	start_run -i 1000 pipe
	eventually has_samples a.run 1
	refused 'another run is writing a.run' "$RUN" -q pipe -o a.run
	kill "$RUNNING"
	finish_run 2
	has_line '^Pipe Throughput .* lps'
}
