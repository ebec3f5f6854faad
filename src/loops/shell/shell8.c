/* 8 scripts at once: fork, exec, dynamic linking, pipes and small files, as a build has them. */
#include "harness/shell.h"

static void run(uint64_t loops)
{
	shell_run("8", loops);
}

const struct loop LOOP = {
	.name = "shell8",
	.label = "Shell Scripts (8 concurrent)",
	.summary = "a shell runs 8 scripts at once, which each put a text through sort, od, grep, "
		   "tee and wc",
	.uses_files = true,
	.version = 1,
	SHELL_TEST,
	.counted_loops = 1,
	.samples = 5,
	.run = run,
};
