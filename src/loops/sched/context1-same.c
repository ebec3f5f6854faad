/* context1 with both processes on one CPU: two switches, and no interrupt between CPUs. */
#include "harness/partners.h"

static _Thread_local struct ends ends;

static void set_up(void)
{
	pin_to(loop_copy());
	ends = ring_of(2);
}

static void run(uint64_t loops)
{
	pass_token(ends, loops);
}

const struct loop LOOP = {
	.name = "context1-same",
	.suite = "sched",
	.label = "Context Switching on One CPU",
	.summary = "context1, with both processes pinned to one CPU",
	.version = 1,
	.unit = "lps",
	.slice_ms = 25,
	.counted_loops = 1200,
	THREAD_SAFE,
	.tear_down = partners_end,
	.set_up = set_up,
	.run = run,
};
