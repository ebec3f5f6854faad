#!/usr/bin/env bats
# The real programs of the suites beyond the index.
# shellcheck disable=SC2154 # bats sets stderr
load common
load calls

@test "every test has its line in the manual" {
	for test in $(real list | awk '$1 == "test" { sub(/\..*/, "", $2); print $2 }'); do
		if [ -f "$ROOT/tests/loops/faults/$test.c" ]; then continue; fi
		grep -q "^|.*\`$test\`" "$ROOT"/docs/test-list.md || fail "$test has no line"
	done
}

# bats test_tags=any-awk
@test "a loop makes the call that it is named for" {
	needs strace
	needs_linux_platform
	each_loop getpid 'getpid [0-9]'
	each_loop setuid 'setuid 0'
	each_loop gettimeofday 'gettimeofday 0'
	each_loop write-null 'write 1$'
	each_loop read-zero 'read 1$'
	each_loop select 'p?select6? 100'
	each_loop socket 'socket [0-9]'
	each_loop signal-deliver 'rt_sigreturn'
	each_loop write-badfd 'write -1 EBADF'
	each_loop socket-invalid 'socket -1 EAFNOSUPPORT'
	each_loop nosys 'syscall_0x270f -1 ENOSYS'
	each_loop fsbuffer 'read 256$' 9
}

@test "a call that fails in another way than it is meant to is no result" {
	needs strace
	needs_linux_platform
	export ASAN_OPTIONS=detect_leaks=0
	troubled 'socket gave "Operation not permitted" in place of "Address family not supported' \
		strace -o /dev/null -e inject=socket:error=EPERM:when=5+ "$PGMS/socket-invalid" 1
}

@test "the ways into the kernel run on x86-64, and the machine says which libc takes" {
	needs_linux_platform
	[ "$(uname -m)" = x86_64 ] || skip 'needs x86-64'
	succeeds quick entry-syscall --format json
	json_holds '.machine.libc_entry == "syscall"'
	if "$PGMS/entry-int80" 0.001; then "$PGMS/entry-sysenter" 0.001; fi
	command -v strace >/dev/null || return 0
	place=kernel
	if [ "$(calls_of gettimeofday-libc | grep -cE '^(clock_)?gettime')" -lt "$(cut -d '|' -f 2 count)" ]; then place=user; fi
	json_holds ".machine.gettimeofday == \"$place\""
}

@test "RPC runs where libtirpc is installed, and says what it lacks elsewhere" {
	own_programs
	if [ -f /usr/include/tirpc/rpc/rpc.h ] && has_linux_platform; then
		succeeds "$RUN" -q rpc-udp rpc-tcp -c 1 -i 1 -t 0.02
	fi
	: >"$OWN/rpc-image"
	troubled 'built without libtirpc (install libtirpc-dev' "$RUN" -q rpc-udp -c 1 -i 1 -t 0.02
	none_left
}

@test "sockets are bound to loopback, at ports that the kernel picks" {
	needs strace
	for test in tcp-latency udp-latency tcp-bandwidth; do
		ASAN_OPTIONS=detect_leaks=0 strace -f -A -o binds -e trace=bind "$PGMS/$test" 0.01
	done
	[ "$(grep -c 'bind(' binds)" = 6 ]
	[ "$(grep -c 'htons(0), sin_addr=inet_addr("127.0.0.1")' binds)" = 6 ]
}

@test "pinned processes are on one CPU or on two, and two need two" {
	needs strace
	needs taskset
	needs_linux_platform
	[ "$(nproc)" -ge 2 ] || skip 'needs two CPUs'
	for test in same cross; do
		ASAN_OPTIONS=detect_leaks=0 strace -o "$test" -e trace=sched_setaffinity "$PGMS/context1-$test" 0.01
	done
	[ "$(grep -oE '\[[0-9]+' same | sort -u | wc -l)" = 1 ]
	[ "$(grep -oE '\[[0-9]+' cross | sort -u | wc -l)" = 2 ]
	succeeds quick context1 sched --on "wrap:taskset -c $(grep -oE '\[[0-9]+' same | tr -d '[')"
	says 'Skipped context1-cross: it needs two CPUs'
	says 'context1 shared a CPU at the end of 100% of its slices'
}

@test "files have no names, even while a test runs, and a folder that will not do is named" {
	needs_linux
	own_programs
	mkdir scratch
	UB_TMPDIR=scratch "$RUN" -q fstime -c 2 -t 30 -o long.run 3>&- &
	holds_files() {
		[ "$(for copy in $(own_processes fstime); do readlink "/proc/$copy"/fd/*; done | sort -u | grep -c scratch/)" = 4 ]
	}
	eventually holds_files
	is_empty scratch
	kill -KILL $!
	eventually none_left
	is_empty scratch
	troubled 'cannot make a file in missing: No such file' env TMPDIR=missing "$PGMS/fstime" 1
	succeeds quick getpid fs --on 'wrap:env UB_TMPDIR=/proc/none'
	says 'Skipped fstime: cannot make a file in /proc/none'
}

@test "all copies together keep within a quarter of the memory" {
	troubled 'a copy needs 512 MiB, and a quarter of the memory leaves it 0' \
		env KINDEX_POINT=512m KINDEX_COPIES=100000000 "$PGMS/mem-latency" 1
	troubled 'a quarter of the memory' env KINDEX_COPIES=100000000 "$PGMS/mem-read" 1
	troubled 'a power of two' env KINDEX_POINT=3k "$PGMS/mem-latency" 1
}

@test "a page has the memory curve where that was measured" {
	succeeds quick mem-latency.4k mem-latency.64k --format html
	says 'ns for one load, against the size'
	has_line '>4k</text>'
}
