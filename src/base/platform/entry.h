/* The ways into the kernel. Each gives what getpid does, or -1 with errno set. */
#ifndef KINDEX_BASE_PLATFORM_ENTRY_H
#define KINDEX_BASE_PLATFORM_ENTRY_H

#include <errno.h>
#include <stdbool.h>
#include <unistd.h>

#if defined(PLATFORM_linux) && defined(__x86_64__) && !defined(__ILP32__)
#define HAS_SYSCALL_INSTRUCTION true
#else
#define HAS_SYSCALL_INSTRUCTION false
#endif

#if defined(PLATFORM_linux) && (defined(__x86_64__) || defined(__i386__))
#define HAS_INT80 true
#else
#define HAS_INT80 false
#endif

enum { GETPID_OF_X86_64 = 39, GETPID_OF_I386 = 20, UNASSIGNED_CALL = 9999 };

static inline long with_errno(long result)
{
	if (result >= 0)
		return result;
	errno = (int)-result;
	return -1;
}

static inline long enter_by_syscall(void)
{
	long result = -ENOSYS;

#if HAS_SYSCALL_INSTRUCTION
	__asm__ volatile("syscall"
			 : "=a"(result)
			 : "0"((long)GETPID_OF_X86_64)
			 : "rcx", "r11", "memory");
#endif
	return with_errno(result);
}

static inline long enter_by_int80(void)
{
	int result = -ENOSYS;

#if HAS_SYSCALL_INSTRUCTION
	/* Older kernels clear these four. */
	__asm__ volatile("int $0x80"
			 : "=a"(result)
			 : "0"(GETPID_OF_I386)
			 : "r8", "r9", "r10", "r11", "memory");
#elif HAS_INT80
	__asm__ volatile("int $0x80" : "=a"(result) : "0"(GETPID_OF_I386) : "memory");
#endif
	return with_errno(result);
}

/* Other systems answer a call that does not exist with a signal. */
#if defined(PLATFORM_linux)
#define HAS_QUIET_NOSYS true
#define ENTER_UNASSIGNED() syscall(UNASSIGNED_CALL)
#else
#define HAS_QUIET_NOSYS false
#define ENTER_UNASSIGNED() 0L
#endif

#endif
