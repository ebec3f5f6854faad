/* A file's timer is queued among the high-resolution ones, read and cancelled. */
#include "base/platform/linux_calls.h"
#include "harness/paths.h"

#include <time.h>

/* An interval and a first expiry, each in seconds and nanoseconds. */
enum { EXPIRY_SECONDS = 2, FIELDS = 4 };
static const long IN_AN_HOUR[FIELDS] = {[EXPIRY_SECONDS] = 3600};
static const long NEVER[FIELDS] = {0};

static _Thread_local long timer;

static void set_up(void)
{
	timer = must(LINUX_CALL(timerfd_create, (long)CLOCK_MONOTONIC, 0L), "timerfd_create");
}

static void run(uint64_t loops)
{
	long left[FIELDS] = {0};

	while (loops-- > 0) {
		must(LINUX_CALL(timerfd_settime, timer, 0L, IN_AN_HOUR, NULL), "timerfd_settime");
		must(LINUX_CALL(timerfd_gettime, timer, left), "timerfd_gettime");
		if (left[EXPIRY_SECONDS] == 0)
			loop_fail("the timer was not armed");
		must(LINUX_CALL(timerfd_settime, timer, 0L, NEVER, NULL), "timerfd_settime");
	}
}

const struct loop LOOP = {
	.name = "timerfd",
	.suite = "ipc",
	.label = "Timer File",
	.summary = "arm, read back and disarm a timerfd",
	.options = "TIMERFD",
	.version = 1,
	PATH_TEST(4000),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
	.counted_margin_permille = 40,
};
