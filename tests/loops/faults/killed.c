/* Dies as under the out-of-memory killer. */
#include "loop.h"

#include <signal.h>

static void run(uint64_t loops)
{
	(void)loops;
	raise(SIGKILL);
}

const struct loop LOOP = {
	.name = "killed",
	.suite = "faults",
	.label = "Fault killed",
	.unit = "lps",
	.summary = "for the test suite",
	.version = 1,
	.slice_ms = 10,
	.run = run,
};
