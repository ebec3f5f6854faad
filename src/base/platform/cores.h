/* The CPUs on which cycles are measured. Outside Linux none is known. */
#ifndef KINDEX_BASE_PLATFORM_CORES_H
#define KINDEX_BASE_PLATFORM_CORES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct cores {
	int32_t *cpus; /* on the heap, as is the kind */
	size_t count;
	char *kind;      /* NULL on a machine that has only one */
	bool has_others; /* we may run on another kind too */
};

#define EFFICIENCY_CORES "efficiency cores"

/* Of the CPUs that we may use, those of the strongest kind. */
struct cores platform_cores(void);

/* The same, among the `allowed` ones. `devices` is /sys/devices. */
struct cores cores_among(const char *devices, const int32_t *allowed, size_t count);

/* How long one multiply takes in a chain of them on those cores, or 0 if that is not known. */
uint32_t platform_multiply_cycles(const struct cores *cores);

/* What the hypervisor has taken from each CPU since boot, by the CPU's number. */
struct steal {
	uint64_t *ns; /* on the heap */
	size_t count;
};

struct steal platform_read_steal(void);

#endif
