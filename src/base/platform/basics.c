#include "base/platform/basics.h"

#include "base/clock.h"
#include "base/number.h"

#include <signal.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <termios.h>
#include <time.h>

#if defined(PLATFORM_linux)
#include <sched.h>
#include <sys/prctl.h>
#endif

uint64_t platform_process_limit(void)
{
#if defined(RLIMIT_NPROC)
	struct rlimit limit;

	if (getrlimit(RLIMIT_NPROC, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
		return (uint64_t)limit.rlim_cur;
#endif
	return 0;
}

void platform_die_with_parent(void)
{
#if defined(PLATFORM_linux)
	prctl(PR_SET_PDEATHSIG, (unsigned long)SIGKILL, 0UL, 0UL, 0UL);
#endif
}

void platform_adopt_orphans(void)
{
#if defined(PLATFORM_linux)
	prctl(PR_SET_CHILD_SUBREAPER, 1UL, 0UL, 0UL, 0UL);
#endif
}

uint64_t platform_time_asleep_ns(void)
{
#if defined(PLATFORM_linux)
	struct timespec since_boot;

	if (clock_gettime(CLOCK_BOOTTIME, &since_boot) == 0) {
		const uint64_t total =
			(uint64_t)since_boot.tv_sec * NS_PER_SECOND + (uint64_t)since_boot.tv_nsec;

		return total - least(total, clock_now_ns());
	}
#endif
	return 0;
}

int32_t platform_current_cpu(void)
{
#if defined(PLATFORM_linux)
	return sched_getcpu();
#else
	return -1;
#endif
}

void platform_move_to_cpu(int32_t cpu)
{
#if defined(PLATFORM_linux)
	cpu_set_t allowed;
	cpu_set_t only;

	if (cpu < 0 || cpu >= CPU_SETSIZE || cpu == sched_getcpu() ||
	    sched_getaffinity(0, sizeof allowed, &allowed) != 0 ||
	    !CPU_ISSET((size_t)cpu, &allowed))
		return;
	CPU_ZERO(&only);
	CPU_SET((size_t)cpu, &only);
	if (sched_setaffinity(0, sizeof only, &only) == 0)
		sched_setaffinity(0, sizeof allowed, &allowed);
#endif
	(void)cpu;
}

uint32_t platform_terminal_columns(int descriptor)
{
#if defined(TIOCGWINSZ)
	struct winsize size;

	if (ioctl(descriptor, TIOCGWINSZ, &size) == 0)
		return size.ws_col;
#endif
	(void)descriptor;
	return 0;
}
