/* fork and two programs loaded. Some shells fork again for the second. */
#include "harness/programs.h"
#include "suite.h"

static const char *const WORDS[] = {"/bin/sh", "-c", "./proc-image", NULL};

static void set_up(void)
{
	require_program(WORDS[0]);
	require_image(WORDS[2], "its image");
}

static void run(uint64_t loops)
{
	run_program(WORDS, loops);
}

const struct loop LOOP = {
	.name = "proc-sh",
	LMBENCH_SUITE,
	.label = "Process: fork and /bin/sh -c",
	.unit = "us",
	.summary = "fork, have /bin/sh run a program, wait",
	.tools = "/bin/sh",
	.version = 1,
	.slice_ms = 50,
	.counted_loops = 25,
	.set_up = set_up,
	.run = run,
};
