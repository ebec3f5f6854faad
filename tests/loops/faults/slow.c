/* Manages five loops a second. */
#include "loop.h"

#include <time.h>

static void run(uint64_t loops)
{
	const struct timespec fifth = {.tv_nsec = 200000000};

	while (loops-- > 0)
		nanosleep(&fifth, NULL);
}

const struct loop LOOP = {
	.name = "slow",
	.suite = "faults",
	.label = "Fault slow",
	.unit = "lps",
	.summary = "for the test suite",
	.version = 1,
	.slice_ms = 10,
	.run = run,
};
