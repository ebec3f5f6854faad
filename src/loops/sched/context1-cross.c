/* context1 with a CPU for each process: two wake-ups of another CPU, which has gone idle. */
#include "base/platform/platform.h"
#include "harness/partners.h"

static _Thread_local struct ends ends;

static void set_up(void)
{
	if (platform_pinnable_cpus() == 1)
		loop_skip("it needs two CPUs");
	pin_to(2 * loop_copy() + 1);
	ends = ring_of(2);
	pin_to(2 * loop_copy());
}

static void run(uint64_t loops)
{
	pass_token(ends, loops);
}

const struct loop LOOP = {
	.name = "context1-cross",
	.suite = "sched",
	.label = "Context Switching across CPUs",
	.summary = "context1, with the processes pinned to two CPUs",
	.version = 1,
	.unit = "lps",
	.slice_ms = 25,
	.counted_loops = 6000,
	THREAD_SAFE,
	.tear_down = partners_end,
	.set_up = set_up,
	.run = run,
};
