#!/usr/bin/env bats
# The real agent on the real kernel. Nothing here depends on how fast that is.
load common

@test "a healthy run measures all six tests and prints no warning" {
	succeeds real -q -i 2 -t 0.05 -c 1 -c 3 --format json
	json_holds '.complete and (.results | length == 12 and all(.rate > 0 and .index > 0
		and .user_ns + .system_ns > 0 and (.samples | length == 2)))'
	real report results/*.run | diff - results/*-01
}

@test "the run file describes this machine" {
	needs_linux_platform
	succeeds quick pipe --format json
	json_holds ".machine | .kernel == \"$(uname -r)\" and .cpus_allowed == $(nproc)
		and .boot_id == \"$(cat /proc/sys/kernel/random/boot_id)\""
	[ "$(jq -r .machine.boot_arguments <<<"$output")" = "$(sed 's/ *$//' /proc/cmdline)" ]
	json_holds '.machine | .uptime_s > 0 and ([.compiler, .flags, .libc, .linkage, .seccomp] | all)'
	json_holds '["kernel_build_id", "cpu_model", "governor", "clocksource", "hypervisor",
		"cgroup_cpus", "cgroup_memory_bytes"] - (.machine | keys) == []'
	json_holds '.indexes[0].load >= 0'
	[ "$(grep -c '^machine name=mitigation' results/*.run)" = \
		"$(find /sys/devices/system/cpu/vulnerabilities -type f | wc -l)" ]
}

@test "the plain Unix build says which calls it could not force" {
	[ "${TEST_PLATFORM:-}" = unix ] || skip "needs PLATFORM=unix"
	succeeds quick copyout
	says 'could not be forced into the kernel'
	grep -q 'unforced_calls text=getpid, gettimeofday' results/*.run
}

@test "usable CPUs follow the affinity mask" {
	needs_linux_platform
	first=$(taskset -cp $$ | sed 's/.*: //; s/[-,].*//')
	UB_BINDIR=$PGMS succeeds taskset -c "$first" "$RUN" -q -i 1 -t 0.02 pipe --format json
	json_holds '.machine.cpus == 1 and [.indexes[].copies] == [1]'
}

@test "usable CPUs follow the cgroup quota" {
	needs_linux_platform
	group=/sys/fs/cgroup/cpu/kindex-test-$$
	mkdir "$group" 2>/dev/null || skip "needs a writable version 1 cpu cgroup"
	confined() {
		echo 90000 >"$group/cpu.cfs_quota_us"
		echo "$BASHPID" >"$group/cgroup.procs"
		real -q -i 1 -t 0.02 pipe --format json
	}
	run confined
	rmdir "$group"
	json_holds '.machine.cpus == 1 and .machine.cgroup_cpus == 0.9'
}

# bats test_tags=any-awk
@test "copies share one window" {
	real -q -c 40 -i 1 -t 1 --slice 1000 syscall -o a.run >/dev/null
	[ "$(grep -c '^slice .* ns=1000000000$' a.run)" = 1 ]
}

# bats test_tags=any-awk
@test "a loop that manages five a second gets stretched samples" {
	succeeds quick slow --format json
	json_holds '.results[0].rate <= 5 and (.indexes[0].notes[0] | test("stretched"))'
	[ "$(sed -n 's/^shape .*slice_ns=\([0-9]*\).*/\1/p' results/*.run)" -ge 2000000000 ]
}

# bats test_tags=any-awk
@test "copies that miss a whole slice get another, and the lost one still counts" {
	own_programs
	succeeds "$RUN" -q late -c 2 -i 1 -t 0.05 -o late.run
	grep -qE '^sample test=late .* slices=[23] ' late.run
}

# bats test_tags=any-awk
@test "the bare programs print a COUNT line, and refuse bad arguments" {
	for words in {syscall,copyout,pipe,context1,spawn,execl}' 0.02' 'syscall 0.02 '{mix,close,getpid,exec}; do
		# shellcheck disable=SC2086 # split on purpose
		[[ $(PATH=$PGMS $words 2>&1 >/dev/null <&-) =~ ^COUNT\|[1-9][0-9]*\|1\|lps$ ]]
	done
	refused 'SECONDS [mix|close|getpid|exec]' "$PGMS/syscall" 1 fred
	refused usage "$PGMS/pipe" 0
	refused usage "$PGMS/pipe" 1 mix
	refused usage "$PGMS/pipe"
}

@test "the measuring half works with no /proc, /sys or /dev" {
	unshare -m true 2>/dev/null || skip "needs a mount namespace"
	if is_sanitized; then skip "the sanitizers need /proc"; fi
	# shellcheck disable=SC2016 # the inner shell expands it
	unshare -m sh -c 'for folder in /sys /dev /proc; do mount -t tmpfs none $folder || exit; done
		"$PGMS/kindex-measure" -q -c 1 -i 1 -t 0.02' >log
	succeeds real report log --format json
	json_holds '.machine.cpu_model == null and .indexes[0].items == 6'
}

@test "list has a line for each test, suite and baseline" {
	succeeds real list
	has_line '^test +pipe +write 512 bytes'
	has_line '^suite +index +context1 copyout execl pipe spawn syscall$'
	[ "$(awk '$1 == "baseline" { print $2 }' <<<"$output" | xargs)" = 'byte-3.11 epyc-zen3-2027 george gnome1' ]
}

@test "closed input, closed standard error and ignored signals do no harm" {
	awkward() {
		trap '' CHLD PIPE
		UB_BINDIR=$PGMS exec "$RUN" -c 2 -i 1 -t 0.05 <&- 2>&-
	}
	run awkward
	[ "$status" = 0 ]
	has_line 'SUM of  6 items'
	# Some shells reset SIGCHLD, so the programs get it directly too.
	env --ignore-signal=CHLD,PIPE "$PGMS/spawn" 0.01 <&-
	env --ignore-signal=CHLD,PIPE "$PGMS/kindex-measure" -q -c 1 -i 1 -t 0.01 <&- | grep -q status=complete
}

# bats test_tags=any-awk
@test "a loop has none of the descriptors that the caller left open" {
	needs_linux
	cat >lonely.c <<-'END'
		#include "loop.h"
		#include <fcntl.h>
		static void run(uint64_t loops)
		{
			while (loops-- > 0)
				if (fcntl(7, F_GETFD) >= 0 || fcntl(900, F_GETFD) >= 0)
					loop_fail("it has a stranger's descriptor");
		}
		const struct loop LOOP = {.run = run};
	END
	succeeds quick lonely.c 7</dev/null 900</dev/null
}
