/* As programs call it: in the vDSO, unless the clock source cannot be read from user space. */
#include "call.h"

#include <sys/time.h>

static void run(uint64_t loops)
{
	struct timeval now;

	while (loops-- > 0)
		must(gettimeofday(&now, NULL), "gettimeofday");
}

const struct loop LOOP = {
	.name = "gettimeofday-libc",
	.label = "Call gettimeofday (libc)",
	.summary = "gettimeofday as libc does it",
	.version = 1,
	COUNTED_CALL(100000),
	THREAD_SAFE,
	.run = run,
};
