/* UnixBench's Whetstone, which completes its score. It reaches no kernel path. */
#include "unixbench.h"

static void run(uint64_t loops)
{
	while (loops-- > 0)
		run_unixbench(NULL);
}

/* It prints a rate. */
static double work_done(uint64_t ns)
{
	return counted * seconds_of(ns);
}

const struct loop LOOP = {
	.name = "whetstone-double",
	.label = "Double-Precision Whetstone",
	.unit = "MWIPS",
	.summary = "with --unixbench: a million instructions of its Whetstone, which runs for over "
		   "10 s",
	.version = 1,
	UNIXBENCH_PROGRAM,
	.samples = 1,
	.slice_ms = 13000,
	.run = run,
	.work_done = work_done,
};
