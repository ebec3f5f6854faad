/* Runs out of descriptors. */
#include "loop.h"

#include <sys/resource.h>

static void run(uint64_t loops)
{
	const struct rlimit few = {16, 16};

	must(setrlimit(RLIMIT_NOFILE, &few), "setrlimit");
	while (loops-- > 0)
		must(dup(STDIN_FILENO), "dup");
}

const struct loop LOOP = {
	.name = "greedy",
	.suite = "faults",
	.label = "Fault greedy",
	.unit = "lps",
	.summary = "for the test suite",
	.version = 1,
	.slice_ms = 10,
	.run = run,
};
