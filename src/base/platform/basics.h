/* Small services that not every system has. Each does nothing, or gives 0, where it is missing. */
#ifndef KINDEX_BASE_PLATFORM_BASICS_H
#define KINDEX_BASE_PLATFORM_BASICS_H

#include <stdint.h>

/* The user's limit on processes. */
uint64_t platform_process_limit(void);

/* This process is killed when its parent dies, even by SIGKILL. */
void platform_die_with_parent(void);

/* Orphaned descendants become this process's children, so that it can wait for them. */
void platform_adopt_orphans(void);

/* Time that the whole machine has spent suspended. */
uint64_t platform_time_asleep_ns(void);

/* -1 where it is not known. */
int32_t platform_current_cpu(void);

/* Moves there if that is allowed, and leaves the scheduler free to move it again. */
void platform_move_to_cpu(int32_t cpu);

/* Of the terminal at this descriptor. */
uint32_t platform_terminal_columns(int descriptor);

#endif
