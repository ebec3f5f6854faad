/* What every loop links. */
#include "base/platform/platform.h"

#include <sys/resource.h>
#include <unistd.h>

#if defined(PLATFORM_linux)
#include <sched.h>
#include <sys/syscall.h>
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

bool platform_limits_address_space(void)
{
#if defined(RLIMIT_AS)
	struct rlimit limit;

	return getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
#else
	return false;
#endif
}

void platform_close_inherited(void)
{
	/* Linux's usual hard limit is half of this, and a container's may be a billion. */
	enum { MOST_TRIED = 1 << 20 };

#if defined(PLATFORM_linux) && defined(SYS_close_range)
	if (syscall(SYS_close_range, STDERR_FILENO + 1, ~0U, 0) == 0)
		return;
#endif
	const long limit = sysconf(_SC_OPEN_MAX);

	for (int descriptor = STDERR_FILENO + 1;
	     descriptor < MOST_TRIED && (descriptor < limit || limit < 0); descriptor++)
		close(descriptor);
}

int32_t platform_current_cpu(void)
{
#if defined(PLATFORM_linux)
	return sched_getcpu();
#else
	return -1;
#endif
}

bool platform_confine_to_cpu(int32_t cpu)
{
#if defined(PLATFORM_linux)
	cpu_set_t only;

	CPU_ZERO(&only);
	CPU_SET((size_t)cpu, &only);
	return sched_setaffinity(0, sizeof only, &only) == 0;
#else
	(void)cpu;
	return false;
#endif
}

void platform_move_to_cpu(int32_t cpu)
{
#if defined(PLATFORM_linux)
	cpu_set_t allowed;

	if (cpu >= 0 && cpu < CPU_SETSIZE && cpu != sched_getcpu() &&
	    sched_getaffinity(0, sizeof allowed, &allowed) == 0 &&
	    CPU_ISSET((size_t)cpu, &allowed) && platform_confine_to_cpu(cpu))
		sched_setaffinity(0, sizeof allowed, &allowed);
#endif
	(void)cpu;
}
