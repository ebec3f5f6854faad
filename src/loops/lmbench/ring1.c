/* The cost of passing a token with no switch, which ctx2 and ctx8 take out. */
#include "harness/partners.h"
#include "suite.h"

static _Thread_local struct ends ends;

static void set_up(void)
{
	ends = ring_of(1);
}

static void run(uint64_t loops)
{
	pass_token(ends, loops);
}

const struct loop LOOP = {
	.name = "ring1",
	LMBENCH_SUITE,
	.label = "Token Ring of 1 Process",
	.unit = "us",
	.summary = "write a token to a pipe and read it back",
	.version = 1,
	.slice_ms = 10,
	.counted_loops = 10000,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
