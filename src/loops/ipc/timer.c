/* A timer is hashed, queued among the high-resolution ones, cancelled and freed. */
#include "base/platform/linux_calls.h"
#include "harness/paths.h"

#include <time.h>

/* An interval and a first expiry, each in seconds and nanoseconds. */
static const long IN_AN_HOUR[] = {0, 0, 3600, 0};
static const long NEVER[] = {0, 0, 0, 0};

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		int timer = 0;

		must(LINUX_CALL(timer_create, (long)CLOCK_MONOTONIC, NULL, &timer), "timer_create");
		must(LINUX_CALL(timer_settime, (long)timer, 0L, IN_AN_HOUR, NULL), "timer_settime");
		must(LINUX_CALL(timer_settime, (long)timer, 0L, NEVER, NULL), "timer_settime");
		must(LINUX_CALL(timer_delete, (long)timer), "timer_delete");
	}
}

const struct loop LOOP = {
	.name = "timer",
	.suite = "ipc",
	.label = "POSIX Timer",
	.summary = "create, arm, disarm and delete a POSIX timer",
	.options = "POSIX_TIMERS",
	.version = 1,
	PATH_TEST(4000),
	ONE_TASK,
	THREAD_SAFE,
	.counted_margin_permille = 40,
	.run = run,
};
