/* A token goes round eight processes: eight wake-ups and switches. ctx8 is derived from it. */
#include "harness/partners.h"
#include "suite.h"

static _Thread_local struct ends ends;

static void set_up(void)
{
	ends = ring_of(8);
}

static void run(uint64_t loops)
{
	pass_token(ends, loops);
}

const struct loop LOOP = {
	.name = "ring8",
	LMBENCH_SUITE,
	.label = "Token Ring of 8 Processes",
	.unit = "us",
	.summary = "pass a token round 8 processes over pipes",
	.version = 1,
	.slice_ms = 25,
	.counted_loops = 1500,
	THREAD_SAFE,
	.tear_down = partners_end,
	.wakes_other_cpu = true,
	.set_up = set_up,
	.run = run,
};
