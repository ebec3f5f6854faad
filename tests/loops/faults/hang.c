/* Never finishes a loop, and has a child that never ends either. */
#include "loop.h"

static void run(uint64_t loops)
{
	(void)loops;
	must(fork(), "fork");
	for (;;)
		pause();
}

const struct loop LOOP = {
	.name = "hang",
	.suite = "faults",
	.label = "Fault hang",
	.unit = "lps",
	.summary = "for the test suite",
	.version = 1,
	.slice_ms = 10,
	.run = run,
};
