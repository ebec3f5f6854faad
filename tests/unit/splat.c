#include "model/splat.h"
#include "unit.h"

TEST(the_kernels_reports_are_known_by_their_first_lines)
{
	static const char *const HEADLINES[] = {
		"[   21.503] WARNING: CPU: 0 PID: 59 at fs/pipe.c:260 pipe_read+0x3a/0x4f0",
		"WARNING: fs/pipe.c:260 at pipe_read+0x3a/0x4f0, CPU#0: pipe/59",
		"<4>[    1.5][    T1] WARNING: suspicious RCU usage",
		"[1.5][C0] BUG: KASAN: slab-use-after-free in f+0x1/0x2",
		"BUG: MAX_LOCKDEP_ENTRIES too low!",
		"BUG kmalloc-64 (Not tainted): Poison overwritten",
		"kernel BUG at mm/slub.c:553!",
		"Oops: general protection fault, probably for non-canonical address",
		"Internal error: Oops: 0000000096000004 [#1] SMP",
		"UBSAN: shift-out-of-bounds in kernel/sys.c:9:3",
		"watchdog: BUG: soft lockup - CPU#0 stuck for 26s! [spawn:70]",
		"rcu: INFO: rcu_preempt detected stalls on CPUs/tasks:",
		"rcu: INFO: rcu_sched self-detected stall on CPU",
		"INFO: task pipe:70 blocked for more than 120 seconds.",
	};

	for (size_t i = 0; i < COUNT_OF(HEADLINES); i++)
		assert_true(is_splat_headline(HEADLINES[i]));
}

TEST(what_a_sound_kernel_prints_is_none)
{
	static const char *const LINES[] = {
		"[    0.1] Spectre V2 : WARNING: Unprivileged eBPF is enabled with eIBRS on",
		"[    0.1] Speculative Return Stack Overflow: WARNING: See https://kernel.org/",
		"[    0.1] [Firmware Bug]: TSC doesn't count with P0 frequency!",
		"qemu-system-x86_64: warning: TCG doesn't support requested feature",
		"| WARNING: a line of a command's output",
		"[    0.1] rcu: \tRCU CPU stall warnings timeout set to 60",
	};

	for (size_t i = 0; i < COUNT_OF(LINES); i++)
		assert_false(is_splat_headline(LINES[i]));
}

TEST(numbers_do_not_tell_two_apart_and_names_do)
{
	assert_true(splats_are_alike("WARNING: CPU: 0 PID: 1 at a.c:9 f+0x1a/0x40 | g+0x1/0x2",
				     "WARNING: CPU: 12 PID: 170 at a.c:11 f+0xbf/0xfc"));
	assert_false(splats_are_alike("WARNING: at a.c:9 ext4_f+0x1/0x2",
				      "WARNING: at a.c:9 ext2_f+0x1/0x2"));
	assert_false(
		splats_are_alike("WARNING: at a.c:9 add+0x1/0x2", "WARNING: at a.c:9 dec+0x1/0x2"));
	assert_false(splats_are_alike("BUG: bad", "BUG: bad page"));
	assert_false(splats_are_alike("WARNING: a circle | at: f+0x1/0x2",
				      "WARNING: a circle | at: g+0x1/0x2"));
	assert_true(splats_are_alike("WARNING: a circle | at: f+0x1/0x2 | g+0x1/0x2",
				     "WARNING: a circle | at: f+0x3/0x4 | h+0x1/0x2"));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_kernels_reports_are_known_by_their_first_lines),
		cmocka_unit_test(what_a_sound_kernel_prints_is_none),
		cmocka_unit_test(numbers_do_not_tell_two_apart_and_names_do),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
