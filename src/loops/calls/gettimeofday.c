/* A real trap: a read of the clock source and two stores to user memory. */
#include "base/platform/calls.h"
#include "call.h"

static void set_up(void)
{
	if (strstr(UNFORCED_CALLS, "gettimeofday") != NULL)
		loop_skip("this system has no way past libc for it (see gettimeofday-libc)");
}

static void run(uint64_t loops)
{
	while (loops-- > 0)
		must(enter_gettimeofday(), "gettimeofday");
}

const struct loop LOOP = {
	.name = "gettimeofday",
	.label = "Call gettimeofday (trap)",
	.summary = "gettimeofday, forced into the kernel",
	.version = 1,
	ONE_CALL,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
