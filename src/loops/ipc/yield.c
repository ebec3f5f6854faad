/* The run queue's lock, its clock, and a pick of the next task. */
#include "harness/paths.h"

#include <sched.h>

static void run(uint64_t loops)
{
	while (loops-- > 0)
		must(sched_yield(), "sched_yield");
}

const struct loop LOOP = {
	.name = "yield",
	.suite = "ipc",
	.label = "Yield the CPU",
	.summary = "sched_yield",
	.version = 1,
	PATH_TEST(10000),
	ONE_TASK,
	THREAD_SAFE,
	.run = run,
};
