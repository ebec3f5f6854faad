/* The null call of lmbench 3 and of perf bench: entry, exit and a short RCU section. */
#include "call.h"

static void run(uint64_t loops)
{
	while (loops-- > 0)
		must(getppid(), "getppid");
}

const struct loop LOOP = {
	.name = "getppid",
	.label = "Call getppid",
	.summary = "getppid",
	.version = 1,
	ONE_CALL,
	THREAD_SAFE,
	.run = run,
};
