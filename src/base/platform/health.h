/* What Linux tells of its own build and faults. Elsewhere, and without permission, it is unknown.
 */
#ifndef KINDEX_BASE_PLATFORM_HEALTH_H
#define KINDEX_BASE_PLATFORM_HEALTH_H

/* The bits of /proc/sys/kernel/tainted, or NAN. */
double platform_taint(void);

/* Of the running kernel's configuration, on the heap; or NULL. */
char *platform_config_path(void);

/* A descriptor at the oldest message that the kernel has kept, or -1. */
int platform_open_log(void);

/* The kernel's own next message, on the heap; or NULL if there is none yet. */
char *platform_read_log(int log);

#endif
