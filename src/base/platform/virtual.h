/* What it takes to run a guest, and to be process 1 in one. Outside Linux these do nothing. */
#ifndef KINDEX_BASE_PLATFORM_VIRTUAL_H
#define KINDEX_BASE_PLATFORM_VIRTUAL_H

#include <stdbool.h>
#include <stdint.h>

/* Whether this user can really create a KVM guest. */
bool platform_has_kvm(void);

/* Keeps this process on the last `count` of the CPUs that it may use. */
void platform_keep_to_cpus(uint64_t count);

/* Mounts /proc and /sys, if the kernel has them, and names the machine. */
void platform_set_up_guest(const char *host);

/* Nothing else in a guest does this. */
void platform_raise_loopback(void);

#endif
