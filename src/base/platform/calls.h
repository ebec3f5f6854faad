/* Calls that libc may answer without the kernel, forced into it where the system allows.
 * UNFORCED_CALLS names those that could not be. */
#ifndef KINDEX_BASE_PLATFORM_CALLS_H
#define KINDEX_BASE_PLATFORM_CALLS_H

#include <stddef.h>
#include <sys/time.h>
#include <unistd.h>

#if defined(PLATFORM_linux) ||                                                                     \
	(defined(PLATFORM_bsd) && (defined(__FreeBSD__) || defined(__DragonFly__)))
#include <sys/syscall.h>
#if defined(SYS_gettimeofday)
#define GETTIMEOFDAY_NUMBER SYS_gettimeofday
#elif defined(SYS_gettimeofday_time32)
#define GETTIMEOFDAY_NUMBER SYS_gettimeofday_time32
#endif
#define GETPID_NUMBER SYS_getpid
#endif

#if defined(__sun)
#include <sys/filio.h> /* FIONREAD */
#endif

#if defined(GETTIMEOFDAY_NUMBER)
#define UNFORCED_CALLS "none"
#elif defined(GETPID_NUMBER)
#define UNFORCED_CALLS "gettimeofday"
#else
#define UNFORCED_CALLS "getpid, gettimeofday"
#endif

#if defined(PLATFORM_bsd) || defined(__APPLE__)
#define TRUE_PROGRAM "/usr/bin/true"
#else
#define TRUE_PROGRAM "/bin/true"
#endif

static inline long enter_getpid(void)
{
#if defined(GETPID_NUMBER)
	return syscall(GETPID_NUMBER);
#else
	return getpid();
#endif
}

static inline long enter_gettimeofday(void)
{
	struct timeval now;

#if defined(GETTIMEOFDAY_NUMBER)
	return syscall(GETTIMEOFDAY_NUMBER, &now, NULL);
#else
	return gettimeofday(&now, NULL);
#endif
}

#endif
