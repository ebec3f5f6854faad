/* Loses its CPU for the whole of its first slice, as a guest does to its host. */
#include "loop.h"

#include <stdbool.h>
#include <time.h>
#include <unistd.h>

static void run(uint64_t loops)
{
	static bool was_late;
	const struct timespec delay = {.tv_nsec = 400000000};

	if (!was_late)
		nanosleep(&delay, NULL);
	was_late = true;
	while (loops-- > 0)
		getppid();
}

const struct loop LOOP = {
	.name = "late",
	.suite = "faults",
	.label = "Fault late",
	.unit = "lps",
	.summary = "for the test suite",
	.version = 1,
	.slice_ms = 10,
	.run = run,
};
