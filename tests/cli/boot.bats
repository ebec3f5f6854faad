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
	exits 0 real -q ab "kernel:'$KERNEL'" "kernel:'$KERNEL'" --count --timeout 60 -o x.run --format json
	json_holds '(.changes | length) == 6 and all(.changes[]; .old > 100 and .atomics.old > 0 and (.change | fabs) < .margin)'
	# One boot a side need not decide every row.
	json_holds '[.changes[].verdict] | index("same") and . - ["same", "inconclusive"] == []'
	json_holds 'all(.changes[]; .functions == [])'
	json_holds '.changes[] | select(.test == "context1").events | (.syscalls.old | round) == 4 and (.switches.old | round) == 2 and .wakeups.old >= 1'
	grep -q 'Linux version' x-a.console
	grep -q '^machine name=cgroups text=cpu memory' x-a.run
	succeeds real profile x-a.run context1 --format folded
	has_line ';vfs_read;.*pipe_read;schedule;__schedule [0-9]+$'
	lacks 'vfs_write;.*vfs_read|vfs_read;.*vfs_write'
}

@test "threads share the lines of their table of descriptors, and getppid shares none" {
	find_kernel
	succeeds real -q --on "kernel:'$KERNEL'" --sharing --threads syscall getppid context1-cross --cpus 3 -i 1 -o x.run --format json
	json_holds '[.results[] | [.test, .rate > 2, .rate == 0]] | sort == [["context1-cross", true, false], ["getppid", false, true], ["syscall", true, false]]'
	succeeds real profile x.run syscall
	says 'true sharing: written by'
	says 'A lock is taken 2 times a loop'
}

@test "one boot counts every mode, and threads interrupt each other to flush their TLBs" {
	find_kernel
	succeeds real -q --on "kernel:'$KERNEL'" --count --sharing --cpus 3 mprotect pipe-bandwidth -i 1 --timeout 60 -o x.run
	for row in mprotect+shared:0 mprotect+shared-threads:4; do
		succeeds real profile x.run "${row%:*}" --format json
		json_holds "(.events.ipis | round) == ${row#*:}"
	done
	succeeds real profile x.run pipe-bandwidth+unpinned --format json
	json_holds '.unit == "crossings" and .events.idle_ns > 0'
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

@test "a new taint spoils the run, and a quiet kernel is still heard" {
	find_kernel
	troubled 'reported a fault: taint W' real -q --on "kernel:'$KERNEL' quiet" --count -i 1 --timeout 60 \
		command --command 'echo 512 >/proc/sys/kernel/tainted' -o x.run
	grep -q 'Linux version' x.console
}

@test "another QEMU counts the same" {
	find_kernel
	[ -n "${OTHER_QEMU:-}" ] || skip "needs the folder of another QEMU in OTHER_QEMU"
	set -- real -q --on "kernel:'$KERNEL'" --count --timeout 60 syscall pipe fault-anon
	succeeds "$@" -o one.run
	PATH=$OTHER_QEMU:$PATH succeeds "$@" -o other.run
	exits 0 real compare one.run other.run --margin 1 --format json
	json_holds '.differences.emulator != null and (.changes | length) == 3 and all(.changes[]; (.change | fabs) < 1 and (.bytes.new - .bytes.old | fabs) <= .bytes.old / 100 + 8)'
}

@test "a guest's clock stands still while the other side runs, so that it sees no stall" {
	find_kernel
	set -- "kernel:'$KERNEL' watchdog_thresh=5"
	exits 0 real -q ab "$1" "$1" --accel tcg command --command 'sleep 13' --with sleep --boots 1 -i 1 --timeout 60 --margin 90
	lacks 'reported a fault'
}

@test "files are on the disk of --fs, whose waiting is not counted" {
	find_kernel
	mkdir -p kept
	echo 7 >kept/number
	# shellcheck disable=SC2016 # for the guest's shell
	succeeds real -q --on "kernel:'$KERNEL'" fsync --count --fs ext4 -i 1 --timeout 60 -o x.run \
		--with kept --command 'read -r ops <kept/number; echo "$ops ops"' --ops '([0-9]+) ops' --format json
	json_holds '.machine.file_system == "ext4" and all(.results[]; .irqs_off > 0)'
	grep -q '^sample test=command .* loops=7 ' x.run
	succeeds real profile x.run fsync --format json
	json_holds '.events.waiting_ns == null and any(.functions[]; .name == "ext4_sync_file")'
}

@test "stress-ng travels to a guest, and is counted by its own operations" {
	find_kernel
	needs stress-ng
	succeeds real -q --on "kernel:'$KERNEL'" stress-ng:splice --count -i 1 -o x.run
	succeeds real profile x.run stress-ng:splice --format json
	json_holds '.events.syscalls >= 1 and any(.functions[]; .name == "do_splice")'
	# A process that moved between CPUs would seem to share its own stack.
	succeeds real -q --on "kernel:'$KERNEL'" stress-ng:splice --sharing --cpus 4 -i 2 -o y.run
	exits 1 grep -E '^line transfers=[0-9]{4}.* writers=[^ ]*(entry_SYSCALL|copy_page_range)' y.run
}
