/* A high-resolution timer is programmed, fires, and wakes its task. */
#include "base/platform/linux_calls.h"
#include "harness/latency.h"

#include <time.h>

/* The usual 50 us of slack are allowed lateness, and would hide the rest. */
static void set_up(void)
{
	must(LINUX_CALL(prctl, (long)LINUX_SET_TIMER_SLACK, 1L, 0L, 0L, 0L), "prctl");
}

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		const uint64_t due_ns = clock_now_ns() + NS_PER_MS;
		const struct timespec due = {(time_t)(due_ns / NS_PER_SECOND),
					     (long)(due_ns % NS_PER_SECOND)};
		const int error = (int)LINUX_FUNCTION(clock_nanosleep, CLOCK_MONOTONIC,
						      LINUX_ABSOLUTE_TIME, &due, NULL);

		if (error == 0)
			latency_note(due_ns, clock_now_ns());
		else if (error != EINTR)
			loop_fail_call("clock_nanosleep", error);
	}
}

const struct loop LOOP = {
	.name = "timer-latency",
	.label = "Timer Latency",
	.summary = "how late a sleep of 1 ms to an absolute time ends",
	.options = "HIGH_RES_TIMERS",
	.version = 1,
	LATENCY_TEST,
	.sample_ms = 1200,
	.set_up = set_up,
	.run = run,
};
