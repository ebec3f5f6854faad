/* A token goes to a second process and back: two wake-ups and switches. ctx2 is derived from it. */
#include "harness/partners.h"
#include "suite.h"

static _Thread_local struct ends ends;

static void set_up(void)
{
	ends = ring_of(2);
}

static void run(uint64_t loops)
{
	pass_token(ends, loops);
}

const struct loop LOOP = {
	.name = "pipe-latency",
	LMBENCH_SUITE,
	.label = "Latency: Pipe",
	.unit = "us",
	.summary = "pass a token to a second process and back over pipes",
	.version = 1,
	.slice_ms = 25,
	.counted_loops = 6000,
	THREAD_SAFE,
	.tear_down = partners_end,
	.wakes_other_cpu = true,
	.set_up = set_up,
	.run = run,
};
