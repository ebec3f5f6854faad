/* Fork a minimal process and wait for it to exit: copying and tearing down an address space. */
#include "loop.h"

#include <stdlib.h>

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		const pid_t child = must(fork(), "fork");

		/* exit, not _exit: the classic figure includes binding it and running it. */
		if (child == 0)
			exit(0);
		must_reap(child, "a child");
	}
}

const struct loop LOOP = {
	.name = "spawn",
	.suite = "index",
	.label = "Process Creation",
	.unit = "lps",
	.summary = "fork a child that exits, and wait for it",
	.version = 1,
	.slice_ms = 25,
	.counted_loops = 100,
	.counted_margin_permille = 20,
	.run = run,
};
