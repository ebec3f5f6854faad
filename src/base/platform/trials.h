/* Facts that are found by trying, each in a process of its own. NULL means not known. */
#ifndef KINDEX_BASE_PLATFORM_TRIALS_H
#define KINDEX_BASE_PLATFORM_TRIALS_H

#include <stdbool.h>

/* The instruction by which libc enters the kernel: "syscall", "int80" or "vdso". */
const char *platform_libc_entry(void);

/* Where libc's gettimeofday is answered: "user" or "kernel". */
const char *platform_gettimeofday_place(void);

/* Whether `attempt` returns, and does not end in a signal. */
bool platform_survives(void (*attempt)(void));

#endif
