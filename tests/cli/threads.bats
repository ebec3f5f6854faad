#!/usr/bin/env bats
# --threads.
load common

# bats test_tags=any-awk
@test "the copies are threads of one process, and their partners too" {
	needs_linux
	own_programs
	"$RUN" -q context1 --threads -c 3 -t 30 -o long.run 3>&- &
	has_seven_threads() {
		local process
		process=$(own_processes context1)
		[[ $process =~ ^[0-9]+$ ]] && [ "$(find "/proc/$process/task" -mindepth 1 -maxdepth 1 | wc -l)" = 7 ]
	}
	eventually has_seven_threads
	kill -KILL $!
	eventually none_left
}

# bats test_tags=any-awk
@test "every test of the kernel suite gives a figure in threads, or is named as one that cannot" {
	needs_linux_platform
	succeeds real -q kernel sched --threads -c 2 -i 1 -t 0.04 --format json
	json_holds '.threads and all(.results[]; .rate > 0 or .skipped != null) and all(.results[]; .index == null)'
	json_holds '[.results[] | select(.skipped // "" | test("processes only")) | .test] | sort
		== ["brk", "entry-sysenter", "execl", "fork-big", "session", "setuid", "shell1", "spawn"]'
	json_holds '[.results[] | select(.rate > 0)] | length > 55'
}

# bats test_tags=any-awk
@test "the CPU time of the process is counted once" {
	succeeds real -q lseek --threads -c 4 -i 1 -t 0.2 -o x.run --format json
	json_holds '.results[0] | .user_ns + .system_ns < 1.5 * .loop_ns'
}

# bats test_tags=any-awk
@test "select takes more threads than it has room for a hundred descriptors each" {
	succeeds real -q select --threads -c 12 -i 1 -t 0.02
}

# bats file_tags=unhurried,any-platform

@test "a sweep has every copy count, and a test that was named must run" {
	FAKE_CPUS=4 succeeds fake -q --threads -c sweep -i 1
	has_line '^Scaling efficiency +-c 1 +-c 2 +-c 4$'
	says 'Skipped execl, spawn, which can run as processes only'
	troubled 'spawn: it runs as processes only' fake -q spawn --threads -c 1 -i 1
	refused '--threads does not go with --command' fake --threads --command true
}

@test "threads are never held against processes" {
	fake -q pipe -c 1 -o processes.run
	fake -q pipe -c 1 --threads -o threads.run >threads.txt
	for file in threads.run threads.txt; do
		refused 'Results of threads are never compared with results of processes' fake compare processes.run $file
		refused 'do not go in one table' fake report processes.run $file
		refused 'cannot be a baseline' fake baseline $file mine
	done
	refused 'leave out --threads' fake --against processes.run --threads
	succeeds fake history .
	says 'fake (threads)'
	succeeds fake report threads.run --format gobench
	has_line '^BenchmarkPipe/threads=1 '
}

@test "--against, ab and --count keep to threads" {
	fake -q pipe -c 1 --threads -o threads.run
	exits 0 fake -q --against threads.run
	says 'pipe --threads -c 1 --label NAME'
	FAKE_RATE_pipe=100000 exits 1 fake -q --against threads.run
	exits 1 fake -q ab local 'wrap:env FAKE_RATE_pipe=200000' --threads -c 1 --format json
	json_holds '[.changes[].test] == ["pipe", "context1", "syscall", "copyout"]'
	fake_kernels
	succeeds fake -q --on kernel:old --count --threads --format json
	json_holds '.threads and ([.results[] | select(.rate > 0)] | length) == 4'
}
