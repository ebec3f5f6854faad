/* Small files under /proc and /sys, any of which may be missing. */
#ifndef KINDEX_BASE_PLATFORM_LINUX_LINUX_H
#define KINDEX_BASE_PLATFORM_LINUX_LINUX_H

#include "base/platform/machine.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* The first line, on the heap, or NULL. */
char *procfs_line(const char *folder, const char *name);

/* The value of the first `key: value` line, on the heap, or NULL. */
char *procfs_value(const char *path, const char *key);

/* The first line's word at `position`, counted from 0, or NAN if that is no plain number. */
double procfs_number(const char *folder, const char *name, size_t position);

struct cpu_ticks {
	size_t number;
	double total;
	double busy;
	double steal;
};

/* The next CPU's line of /proc/stat. */
bool procfs_next_cpu(FILE *stat, struct cpu_ticks *cpu);

/* On the heap, or NULL. Where a name alone does not tell CPUs apart, the numbers of each kind of
 * core follow it in square brackets. */
char *cpuinfo_model(const char *path);

/* The tightest limits of a process's cgroups and their ancestors, in versions 1 and 2.
 * `process_folder` is /proc/self. */
void cgroup_read_limits(const char *process_folder, struct machine *machine);

#endif
