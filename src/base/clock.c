#include "base/clock.h"

#include "base/number.h"

#include <time.h>

static uint64_t in_ns(struct timespec time)
{
	return (uint64_t)time.tv_sec * NS_PER_SECOND + (uint64_t)time.tv_nsec;
}

uint64_t clock_now_ns(void)
{
	struct timespec now = {0};

	clock_gettime(CLOCK_MONOTONIC, &now);
	return in_ns(now);
}

uint64_t clock_resolution_ns(void)
{
	struct timespec resolution = {0};

	clock_getres(CLOCK_MONOTONIC, &resolution);
	return in_ns(resolution);
}

void clock_sleep_until(uint64_t moment_ns)
{
	for (uint64_t now = clock_now_ns(); now < moment_ns; now = clock_now_ns()) {
		const struct timespec rest = {
			.tv_sec = (time_t)((moment_ns - now) / NS_PER_SECOND),
			.tv_nsec = (long)((moment_ns - now) % NS_PER_SECOND),
		};

		nanosleep(&rest, NULL);
	}
}

uint64_t clock_calendar_ms(void)
{
	struct timespec now = {0};

	clock_gettime(CLOCK_REALTIME, &now);
	return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / NS_PER_MS;
}
