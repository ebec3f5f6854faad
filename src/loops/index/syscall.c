/* Five of the cheapest calls: kernel entry and exit, and one slot of the descriptor table. */
#include "cheap_calls.h"

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		dup_and_close();
		getpid_getuid_umask();
	}
}

static void run_close(uint64_t loops)
{
	while (loops-- > 0)
		dup_and_close();
}

static void run_getpid(uint64_t loops)
{
	while (loops-- > 0)
		must(enter_getpid(), "getpid");
}

static void run_exec(uint64_t loops)
{
	while (loops-- > 0) {
		const pid_t child = must(fork(), "fork");

		if (child == 0) {
			execle(TRUE_PROGRAM, "true", (char *)NULL, LOOP_ENVIRONMENT);
			loop_fail_call(TRUE_PROGRAM, errno);
		}
		must_reap(child, TRUE_PROGRAM);
	}
}

static const struct loop_variant VARIANTS[] = {
	{"mix", run},       {"close", run_close}, {"getpid", run_getpid},
	{"exec", run_exec}, {NULL, NULL},
};

const struct loop LOOP = {
	.name = "syscall",
	.suite = "index",
	.label = "System Call Overhead",
	.unit = "lps",
	.summary = "close(dup(fd)), getpid, getuid and umask",
	.version = 1,
	.slice_ms = 10,
	.counted_loops = 6000,
	.counted_margin_permille = 5,
	.one_process = true,
	THREAD_SAFE,
	.set_up = set_up_cheap_calls,
	.run = run,
	.variants = VARIANTS,
};
