/* One script: fork, exec, dynamic linking, pipes and small files, as a build has them. */
#include "harness/shell.h"

static void run(uint64_t loops)
{
	shell_run("1", loops);
}

const struct loop LOOP = {
	.name = "shell1",
	.label = "Shell Scripts (1 concurrent)",
	.summary = "a shell runs one script that puts a text through sort, od, grep, tee and wc",
	.uses_files = true,
	.version = 1,
	SHELL_TEST,
	.counted_loops = 1,
	.run = run,
};
