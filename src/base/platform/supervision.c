/* For the programs that watch over others. */
#include "base/platform/platform.h"

#include "base/clock.h"
#include "base/number.h"

#include <signal.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <time.h>

#if defined(PLATFORM_linux)
#include <sys/prctl.h>
#endif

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
