/* Calls that only Linux has, by their numbers, since not every libc wraps them. Elsewhere, and
 * where the headers are too old, they fail with ENOSYS. */
#ifndef KINDEX_BASE_PLATFORM_LINUX_CALLS_H
#define KINDEX_BASE_PLATFORM_LINUX_CALLS_H

#include <errno.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#if defined(PLATFORM_linux)
#include <fcntl.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/sendfile.h>
#include <sys/syscall.h>

#define LINUX_CALL(name, ...) syscall(SYS_##name, __VA_ARGS__)
/* Through libc, which knows how 32-bit CPUs pass offsets and times. */
#define LINUX_FUNCTION(name, ...) name(__VA_ARGS__)

#if !defined(SYS_futex)
#define SYS_futex SYS_futex_time64
#endif
#if !defined(SYS_timer_settime)
#define SYS_timer_settime (-1)
#endif
#if !defined(SYS_memfd_create)
#define SYS_memfd_create (-1)
#define SYS_getrandom (-1)
#endif
#if !defined(SYS_io_uring_setup)
#define SYS_io_uring_setup (-1)
#define SYS_io_uring_enter (-1)
#endif
#if !defined(SYS_copy_file_range)
#define SYS_copy_file_range (-1)
#endif
#if !defined(SYS_timerfd_settime)
#define SYS_timerfd_settime (-1)
#define SYS_timerfd_gettime (-1)
#endif

#define LINUX_REAL_TIME_SIGNAL SIGRTMIN

enum { LINUX_DONTNEED = MADV_DONTNEED, LINUX_HUGEPAGE = MADV_HUGEPAGE, LINUX_DIRECT = O_DIRECT };
#else
static inline long no_such_call(int unused, ...)
{
	(void)unused;
	errno = ENOSYS;
	return -1;
}

#define LINUX_CALL(name, ...) no_such_call(0, __VA_ARGS__)
#define LINUX_FUNCTION LINUX_CALL
#define LINUX_REAL_TIME_SIGNAL 0

enum { LINUX_DONTNEED, LINUX_HUGEPAGE, LINUX_DIRECT, EPOLLIN, EPOLL_CTL_ADD };

struct epoll_event {
	uint32_t events;
};
#endif

enum { LINUX_SET_TIMER_SLACK = 29, LINUX_ABSOLUTE_TIME = 1 };
enum { LINUX_REMAP_TO_ADDRESS = 3, LINUX_SPLICE_NONBLOCK = 2, LINUX_PUNCH_HOLE = 3 };
enum { LINUX_FUTEX_WAIT = 0, LINUX_FUTEX_WAKE = 1, LINUX_FUTEX_PRIVATE = 128 };

static inline long enter_futex(const _Atomic uint32_t *word, long operation, long value)
{
	return LINUX_CALL(futex, word, operation, value, NULL, NULL, 0L);
}

/* glibc's own goes by semtimedop. */
#if defined(SYS_semop)
#define enter_semop(set, operation) LINUX_CALL(semop, (long)(set), operation, 1L)
#else
#define enter_semop(set, operation) semop(set, operation, 1)
#endif

/* Without the first flag, a map of no file fails. */
#if defined(MAP_ANON)
#define MAP_OF_MEMORY MAP_ANON
#else
#define MAP_OF_MEMORY 0
#endif
#if defined(MAP_STACK) && defined(PLATFORM_linux)
#define MAP_OF_STACK MAP_STACK
#else
#define MAP_OF_STACK 0
#endif

/* `sharing` is MAP_PRIVATE or MAP_SHARED. Plain Unix has no such map. */
static inline void *enter_anonymous_map(size_t bytes, int protection, int sharing)
{
#if defined(MAP_ANON)
	return mmap(NULL, bytes, protection, sharing | MAP_ANON, -1, 0);
#else
	no_such_call(0, bytes, protection, sharing);
	return MAP_FAILED;
#endif
}

#endif
