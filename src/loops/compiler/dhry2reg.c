/* UnixBench's Dhrystone, which completes its score. It reaches no kernel path. */
#include "unixbench.h"

static void run(uint64_t loops)
{
	while (loops-- > 0)
		run_unixbench("2");
}

static double work_done(uint64_t ns)
{
	(void)ns;
	return counted;
}

const struct loop LOOP = {
	.name = "dhry2reg",
	.label = "Dhrystone 2 using register variables",
	.unit = "lps",
	.summary = "with --unixbench: a loop of its Dhrystone, which runs for 2 s",
	.version = 1,
	UNIXBENCH_PROGRAM,
	.samples = 3,
	.slice_ms = 2000,
	.run = run,
	.work_done = work_done,
};
