/* For LD_PRELOAD: the monotonic clock moves in steps of 2 us. */
#include <dlfcn.h>
#include <time.h>

enum { STEP_NS = 2000 };

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved */
int clock_gettime(clockid_t clock, struct timespec *time)
{
	static int (*real)(clockid_t, struct timespec *);

	if (real == NULL)
		*(void **)&real = dlsym(RTLD_NEXT, "clock_gettime");

	const int status = real(clock, time);

	time->tv_nsec -= time->tv_nsec % STEP_NS;
	return status;
}
