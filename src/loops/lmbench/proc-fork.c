/* An address space is copied and torn down. */
#include "loop.h"
#include "suite.h"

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
	LMBENCH_SUITE,
	.label = "Process: fork",
	.unit = "us",
	.summary = "fork a child that exits, and wait for it",
	.version = 1,
	.slice_ms = 25,
	.counted_loops = 300,
	.run = run,
};
