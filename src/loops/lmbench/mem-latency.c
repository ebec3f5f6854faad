/* One point of the curve of latency against size. */
#include "harness/chase.h"
#include "harness/memory.h"
#include "model/loop_protocol.h"

#include <stdlib.h>
#include <string.h>

/* From a word such as 32k or 4m. */
static size_t point_bytes(void)
{
	const char *const point = getenv(POINT_VARIABLE);
	char *suffix = NULL;
	const size_t number = point != NULL ? strtoul(point, &suffix, 10) : 0;

	if (number == 0 || number > 1024 || (number & (number - 1)) != 0 ||
	    (strcmp(suffix, "k") != 0 && strcmp(suffix, "m") != 0))
		loop_fail("set " POINT_VARIABLE
			  " to a size that is a power of two, from 1k to 1024m");
	return number << (*suffix == 'k' ? 10 : 20);
}

static void set_up(void)
{
	const size_t bytes = point_bytes();

	memory_require(bytes);
	chase_lay(memory_map(bytes), bytes / LINE_BYTES, LINE_BYTES);
}

const struct loop LOOP = {
	.name = "mem-latency",
	.suite = "lmbench",
	.label = "Memory Latency",
	.unit = "ns",
	.unsliced = true,
	.points = "4k 8k 16k 32k 64k 128k 256k 512k 1m 2m 4m 8m 16m 32m 64m 128m 256m 512m",
	/* Its neighbours vouch for each point. */
	.samples = 5,
	.sample_ms = 50,
	.summary = "one load of a random pointer chase through that much memory",
	.version = 1,
	.counted_loops = 1000000,
	.run = chase_run,
	.set_up = set_up,
};
