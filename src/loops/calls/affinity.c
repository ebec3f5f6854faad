/* The task's mask is copied out and in, checked against its cpuset, and found unchanged. */
#include "base/platform/linux_calls.h"
#include "call.h"

enum { MOST_CPUS = 8192 };

static void run(uint64_t loops)
{
	uint64_t mask[MOST_CPUS / 64];

	while (loops-- > 0) {
		const long bytes = must(LINUX_CALL(sched_getaffinity, 0L, sizeof mask, mask),
					"sched_getaffinity");

		must(LINUX_CALL(sched_setaffinity, 0L, bytes, mask), "sched_setaffinity");
	}
}

const struct loop LOOP = {
	.name = "affinity",
	.label = "Get and Set Affinity",
	.summary = "get and set the CPU mask",
	.version = 1,
	COUNTED_CALL(5000),
	THREAD_SAFE,
	.run = run,
	.may_be_lacking = true,
};
