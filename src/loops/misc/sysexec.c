/* fork, then loading the system's own smallest program. */
#include "base/platform/calls.h"
#include "harness/programs.h"

static const char *const WORDS[] = {TRUE_PROGRAM, NULL};

static void set_up(void)
{
	require_program(WORDS[0]);
}

static void run(uint64_t loops)
{
	run_program(WORDS, loops);
}

const struct loop LOOP = {
	.name = "sysexec",
	.suite = "misc",
	.label = "Exec System Call Overhead",
	.summary = "fork, exec /bin/true, wait",
	.tools = TRUE_PROGRAM,
	.version = 1,
	.unit = "lps",
	.slice_ms = 25,
	.counted_loops = 50,
	.set_up = set_up,
	.run = run,
};
