/* The cost of passing a token with no switch, which ctx2 and ctx8 take out. */
#include "harness/kit/partners.h"

static struct ends ends;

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
	.label = "Token Ring of 1 Process",
	.summary = "write a token to a pipe and read it back",
	.version = 1,
	.unit = "lps",
	.slice_ms = 10,
	.counted_loops = 10000,
	.set_up = set_up,
	.run = run,
};

const struct traits TRAITS = {.unit = "us"};
