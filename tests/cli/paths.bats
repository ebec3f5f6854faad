#!/usr/bin/env bats
# The real programs of the suites mm, vfs, ipc and shell.
# shellcheck disable=SC2154,SC2016 # bats sets stderr; scripts expand their own variables
load common
load calls

# bats file_tags=any-awk

@test "a loop makes the calls that it is named for" {
	needs strace
	needs_linux_platform
	each_loop brk 'brk 0x' 8 2
	each_loop mremap 'mremap 0x' 2 2
	# AddressSanitizer replaces mlock with a function that does nothing.
	if ! is_sanitized; then each_loop mlock 'munlock 0'; fi
	each_loop shmem 'fallocate 0'
	each_loop append 'ftruncate 0'
	each_loop mkdir 'rename(at2?)? 0'
	each_loop create-unlink 'unlinkat 0'
	each_loop poll 'p?poll 128'
	each_loop epoll 'epoll_pwait 128'
	each_loop futex-wait 'futex -1 EAGAIN'
	each_loop msg-queue 'msgrcv 64'
	each_loop timer 'timer_delete 0'
	each_loop tcp-connect 'accept4? [0-9]'
	each_loop signal-segv '--- SIGSEGV'
	each_loop getrandom 'getrandom 256'
	each_loop splice 'splice 65536' 2 2
	each_loop sendfile 'sendfile 65536'
	each_loop copy-range 'copy_file_range 65536'
	each_loop link 'readlinkat 4'
	each_loop setattr 'fchown 0'
	each_loop fallocate 'fallocate 0' 2 2
	each_loop fsync 'fsync 0'
	each_loop shm-sysv 'shmdt 0'
	each_loop timerfd 'timerfd_gettime 0'
	each_loop signal-queue 'rt_sigqueueinfo 0'
}

@test "a call that the kernel lacks skips its test, and one that fails later fails it" {
	needs strace
	needs_linux_platform
	export ASAN_OPTIONS=detect_leaks=0
	lacking='wrap:strace -f -o /dev/null -e trace=eventfd2,timer_delete -e inject=eventfd2:error=ENOSYS'
	echo 'entry test=eventfd suite=ipc
entry test=yield suite=ipc' >catalog
	own_programs
	cp catalog "$OWN"
	succeeds "$RUN" -q ipc -c 1 -i 1 -t 0.01 --on "$lacking"
	says 'Skipped eventfd: eventfd: Function not implemented'
	troubled 'this machine cannot run it' "$RUN" -q eventfd -c 1 -i 1 -t 0.01 --on "$lacking"
	troubled 'timer_delete: Operation not permitted' \
		strace -o /dev/null -e inject=timer_delete:error=EPERM:when=5+ "$PGMS/timer" 1
}

queues() {
	cat /proc/sysvipc/{msg,sem,shm} | wc -l
}

holds_everything() {
	[ "$(queues)" -gt "$before" ] && [ "$(find scratch -maxdepth 1 -name 'kindex.*' | wc -l)" -ge 5 ]
}

holds_nothing() {
	[ "$(queues)" = "$before" ] && is_empty scratch && none_left
}

# A janitor looks like a copy until its exec, so only a list of stopped processes is sure to spare it.
victims_stand_still() {
	xargs -r kill -STOP <victims
	mv victims stopped
	for program in kindex kindex-agent msg-queue semaphore shm-sysv mkdir open-shared shell1; do own_processes $program; done >victims
	[ -s victims ] && cmp -s stopped victims
}

@test "folders and queues vanish when kindex, its agent and its copies are all killed at once" {
	[ -r /proc/sysvipc/msg ] || skip 'needs /proc/sysvipc'
	own_programs
	mkdir scratch
	before=$(queues)
	UB_TMPDIR=scratch "$RUN" -q msg-queue semaphore shm-sysv mkdir open-shared shell1 -c 2 -t 30 -o long.run 3>&- &
	eventually holds_everything
	: >victims
	eventually victims_stand_still
	xargs kill -KILL <victims || true
	own_processes janitor-image | xargs -r kill -CONT || true
	eventually holds_nothing
}

@test "a bare program leaves nothing, and the copies of open-shared have one file" {
	needs_linux
	own_programs
	mkdir scratch
	TMPDIR=scratch "$OWN/path-deep" 0.01
	is_empty scratch
	UB_TMPDIR=scratch "$RUN" -q open-shared -c 3 -t 30 -o long.run 3>&- &
	has_three() { [ "$(own_processes janitor-image | wc -l)" = 3 ] && [ "$(find scratch -type f | wc -l)" = 1 ]; }
	eventually has_three
	kill $!
	eventually none_left
	is_empty scratch
}

@test "the shell tests work on a text of UnixBench's size, and a tool's complaint fails them" {
	needs_linux
	mkdir scratch
	TMPDIR=$PWD/scratch "$PGMS/shell1" 30 2>errors 3>&- &
	has_all() { [ -f "$(echo scratch/*/complaints)" ]; }
	eventually has_all
	[ "$(wc -lc <scratch/*/text | xargs)" = '362 8546' ]
	[ "$(grep -c the scratch/*/text)" = 35 ]
	rm scratch/*/text
	wait $! || status=$?
	[ "$status" = 2 ]
	grep -q 'shell1: .*text' errors
	eventually is_empty scratch
}

@test "a run of the shell tests says which shell and locale applied" {
	succeeds quick shell1 --format json
	locale=C
	if [ "$(printf 'B\na\n' | env -i PATH=/usr/bin:/bin LANG=en_US.utf8 sort | head -n 1)" = a ]; then locale=en_US.utf8; fi
	json_holds ".machine.shell == \"$(realpath /bin/sh)\" and .machine.shell_locale == \"$locale\""
	json_holds '.results[0] | .unit == "lpm" and .baseline == 42.4 and (.rate * .loop_ns / 6e10 | near(1))'
}

@test "the suites kernel and unixbench are made of other suites' tests" {
	succeeds real list
	has_line '^suite +unixbench +fsbuffer fsdisk fstime context1 execl pipe spawn syscall shell1 shell8$'
	lacks dhry2reg
	[ "$(awk '$2 == "kernel" { print NF - 2 }' <<<"$output")" = 93 ]
}

# bats test_tags=any-awk
@test "a test that a limit leaves no room for is skipped" {
	needs_linux_platform
	! is_sanitized || skip 'the sanitizer reserves terabytes'
	limited() { (ulimit "$1" "$2" && shift 2 && "$@"); }
	succeeds limited -v 120000 quick mm --format json
	json_holds '[.results[] | select(.skipped // "" | test("ulimit -v")) | .test] | sort == ["mmap-anon", "mmap-file"]'
	unshare -U true 2>/dev/null || skip 'needs a user namespace, in which root has the limit too'
	succeeds limited -l 64 real -q --on 'wrap:unshare -U' mm --threads -c 2 -i 1 -t 0.02 --format json
	json_holds '.results[] | select(.test == "mlock") | .skipped | test("ulimit -l")'
}
