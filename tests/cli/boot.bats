#!/usr/bin/env bats
# A real kernel under a real QEMU: TEST_KERNEL, or else one in /boot.
load common

# bats file_tags=real-guest

find_kernel() {
	needs qemu-system-x86_64
	needs_linux_platform
	for KERNEL in "${TEST_KERNEL:-}" /boot/vmlinuz-*; do
		if [ -r "$KERNEL" ]; then return; fi
	done
	skip "needs a kernel image in TEST_KERNEL"
}

@test "two boots of one kernel count the same" {
	find_kernel
	exits 0 real -q ab "kernel:'$KERNEL'" "kernel:'$KERNEL'" --count --boots 1 --timeout 60 -o x.run --format json
	json_holds '(.changes | length) == 6 and all(.changes[]; .old > 100 and .atomics.old > 0 and (.change | fabs) < .margin)'
	# One boot a side need not decide every row.
	json_holds '[.changes[].verdict] | index("same") and . - ["same", "inconclusive"] == []'
	json_holds 'all(.changes[]; .functions == [])'
	grep -q 'Linux version' x-a.console
	succeeds real profile x-a.run context1 --format folded
	has_line ';vfs_read;.*pipe_read;schedule;__schedule [0-9]+$'
	lacks 'vfs_write;.*vfs_read|vfs_read;.*vfs_write'
}

@test "threads share the lines of their table of descriptors, and getppid shares none" {
	find_kernel
	succeeds real -q --on "kernel:'$KERNEL'" --sharing --threads syscall getppid -i 1 -o x.run --format json
	json_holds '[.results[] | [.test, .rate > 2, .rate == 0]] == [["syscall", true, false], ["getppid", false, true]]'
	succeeds real profile x.run syscall
	says 'true sharing: written by'
}

@test "an emulated guest runs every test, on the CPUs that it was given" {
	find_kernel
	succeeds real -q --on "kernel:'$KERNEL' kindex_test=1" --accel tcg --cpus 2 -c 1x -i 1 -t 0.05 --timeout 60 --format json
	json_holds '.machine | .timing == "emulated" and .cpus == 2 and (.boot_arguments | endswith("kindex_test=1"))'
	json_holds '.indexes[0] | .items == 6 and .copies == 2'
}

@test "a guest has files, loopback and the programs that tests run" {
	find_kernel
	succeeds real -q --on "kernel:'$KERNEL'" --accel tcg fstime tcp-latency sysexec proc-sh shell1 mkdir -c 1 -i 1 -t 0.05 --timeout 60 --format json
	json_holds '[.results[].rate > 0] == [true, true, true, true, true, true]'
}

@test "a guest counts a command with the files that it needs, and a test of the user's own" {
	find_kernel
	mkdir data
	seq 1000 >data/numbers
	touch -t 200102030405 data/older
	printf '#include "loop.h"\nstatic void run(uint64_t n) { while (n--) getppid(); }\n' >own.c
	echo 'const struct loop LOOP = {.run = run};' >>own.c
	succeeds real -q --on "kernel:'$KERNEL'" --count -i 1 own.c --timeout 60 --format json \
		--with data --with wc --command "[ \$(wc -l <data/numbers) = 1000 ] && [ '$PWD/data/numbers' -nt data/older ]"
	json_holds '[.results[] | [.test, .unit, .rate > 50]] == [["command", "instructions", true], ["own", "instructions", true]]'
}

@test "a real panic is shown" {
	find_kernel
	refused 'Kernel panic' real -q --on "kernel:'$KERNEL' rdinit=/missing root=/dev/missing" --accel tcg --timeout 60
}
