/* What a system can tell about itself. One folder beside this file implements it for each. */
#ifndef KINDEX_BASE_PLATFORM_MACHINE_H
#define KINDEX_BASE_PLATFORM_MACHINE_H

#include <stddef.h>
#include <stdint.h>

/* Texts are on the heap. What is not known stays NULL or NAN. */
struct machine {
	char *kernel_build_id;
	char *boot_id;
	char *boot_arguments;
	char *cpu_model;
	char *governor;
	char *clocksource;
	char *hypervisor;
	char *seccomp;
	char *libc;
	char *linkage;
	double uptime_s;
	double memory_bytes;
	double cache_bytes; /* of the last cache */
	double cpus_online;
	double cpus_allowed; /* by the affinity mask */
	double cgroup_cpus;
	double cgroup_memory_bytes;
	double cgroup_processes;
	double users;
	struct mitigation {
		char *name;
		char *state;
	} * mitigations;
	size_t mitigation_count;
};

/* What changes while a run goes on. */
struct machine_state {
	double load;
	double steal_ticks;
	double total_ticks;
	double busy_s; /* since boot; like the ticks, of the CPUs that we may use */
};

/* A description in which nothing is known yet. */
struct machine machine_unknown(void);
void machine_free(struct machine *machine);
uint64_t machine_usable_cpus(const struct machine *machine);

void platform_describe(struct machine *machine);
void platform_read_state(struct machine_state *state);

/* What most systems answer the same way; platform_describe starts from it. */
void platform_describe_common(struct machine *machine);

#endif
