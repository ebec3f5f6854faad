/* A second process fills a pipe and this one drains it: page allocation and two copies. */
#include "harness/memory.h"
#include "harness/partners.h"
#include "suite.h"

static _Thread_local int ends[2];

static void set_up(void)
{
	must(pipe(ends), "pipe");
	partner_stream(ends[1]);
}

static void run(uint64_t loops)
{
	read_stream(ends[0], loops);
}

const struct loop LOOP = {
	.name = "pipe-bandwidth",
	LMBENCH_SUITE,
	.label = "Bandwidth: Pipe",
	BANDWIDTH(CHUNK_BYTES),
	.summary = "read 64 KiB that a second process writes to a pipe",
	.version = 1,
	.slice_ms = 25,
	.counted_loops = 200,
	THREAD_SAFE,
	.tear_down = partners_end,
	.wakes_other_cpu = true,
	.set_up = set_up,
	.run = run,
};
