/* An address space is copied and torn down. */
#include "harness/kit/kit.h"

#include <stdlib.h>

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		const pid_t child = must(fork(), "fork");

		if (child == 0)
			exit(0);
		must_reap(child, "a child");
	}
}

const struct loop LOOP = {
	.name = "proc-fork",
	.label = "Process: fork",
	.summary = "fork a child that exits, and wait for it",
	.version = 1,
	.unit = "lps",
	.slice_ms = 25,
	.counted_loops = 300,
	.run = run,
};

const struct traits TRAITS = {.unit = "us"};
