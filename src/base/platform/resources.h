/* CPUs, memory, files and the network, as the tests outside the index need them. */
#ifndef KINDEX_BASE_PLATFORM_RESOURCES_H
#define KINDEX_BASE_PLATFORM_RESOURCES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

/* Of the CPUs that this process was allowed at the first call of either. 0 if it cannot pin. */
uint64_t platform_pinnable_cpus(void);

/* To the one at `position`, counted round and round. False with errno set. */
bool platform_pin(uint64_t position);

/* A child of the process, or 0 if none can be found. */
pid_t platform_child_of(pid_t parent);

/* The CPU on which a process last ran, or -1. */
int32_t platform_cpu_of(pid_t process);

/* As far as /proc lists them. */
void platform_kill_session(pid_t leader);

/* NULL with errno set. */
void *platform_map_memory(size_t bytes);
void platform_avoid_huge_pages(void *start, size_t bytes);

/* An empty file that no folder lists, or -1 with errno set. */
int platform_open_nameless(const char *folder);

/* The kind of file system that holds the folder, on the heap, or NULL. */
char *platform_file_system(const char *folder);

#endif
