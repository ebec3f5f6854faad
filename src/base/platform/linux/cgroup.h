#ifndef KINDEX_BASE_PLATFORM_LINUX_CGROUP_H
#define KINDEX_BASE_PLATFORM_LINUX_CGROUP_H

#include "base/platform/machine.h"

/* The tightest limits of a process's cgroups and their ancestors, in versions 1 and 2.
 * `process_folder` is /proc/self. */
void cgroup_read_limits(const char *process_folder, struct machine *machine);

#endif
