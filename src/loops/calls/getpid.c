/* Kernel entry and exit, and one look at the task's thread group. */
#include "base/platform/calls.h"
#include "call.h"

static void run(uint64_t loops)
{
	while (loops-- > 0)
		must(enter_getpid(), "getpid");
}

const struct loop LOOP = {
	.name = "getpid",
	.label = "Call getpid",
	.summary = "getpid, past any cache in libc",
	.version = 1,
	ONE_CALL,
	THREAD_SAFE,
	.run = run,
};
