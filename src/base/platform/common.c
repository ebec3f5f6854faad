#include "base/platform/machine.h"

#include "base/base.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#if defined(__x86_64__) || defined(__i386__)
#include <cpuid.h>
#endif

#if !defined(__OpenBSD__)
#include <utmpx.h>
#endif

static void find_hypervisor(struct machine *machine)
{
#if defined(__x86_64__) || defined(__i386__)
	uint32_t words[4] = {0};
	char vendor[13] = "";

	if (!__get_cpuid(1, &words[0], &words[1], &words[2], &words[3]))
		return;
	if (words[2] >> 31 == 0) {
		machine->hypervisor = text_copy("none");
		return;
	}
	__cpuid(0x40000000, words[0], words[1], words[2], words[3]);
	memcpy(vendor, &words[1], 12);
	machine->hypervisor = text_copy(strcmp(vendor, "KVMKVMKVM") == 0      ? "KVM"
					: strcmp(vendor, "TCGTCGTCGTCG") == 0 ? "QEMU TCG"
									      : vendor);
#else
	(void)machine;
#endif
}

static void find_libc(struct machine *machine)
{
#if defined(_CS_GNU_LIBC_VERSION)
	char version[64];

	if (confstr(_CS_GNU_LIBC_VERSION, version, sizeof version) > 1)
		machine->libc = text_copy(version);
#endif
#if defined(__linux__) && !defined(__GLIBC__) && defined(__DEFINED_size_t)
	/* musl declines to name itself, but only its headers guard types this way. */
	if (machine->libc == NULL)
		machine->libc = text_copy("musl");
#endif
	(void)machine;
}

static void count_users(struct machine *machine)
{
#if !defined(__OpenBSD__)
	machine->users = 0;
	setutxent();
	for (const struct utmpx *entry = getutxent(); entry != NULL; entry = getutxent())
		machine->users += entry->ut_type == USER_PROCESS;
	endutxent();
#else
	(void)machine;
#endif
}

void platform_describe_common(struct machine *machine)
{
#if defined(_SC_NPROCESSORS_ONLN)
	if (sysconf(_SC_NPROCESSORS_ONLN) > 0)
		machine->cpus_online = (double)sysconf(_SC_NPROCESSORS_ONLN);
#endif
#if defined(_SC_PHYS_PAGES)
	if (sysconf(_SC_PHYS_PAGES) > 0)
		machine->memory_bytes =
			(double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
#endif
#if defined(_SC_LEVEL3_CACHE_SIZE)
	if (sysconf(_SC_LEVEL3_CACHE_SIZE) > 0)
		machine->cache_bytes = (double)sysconf(_SC_LEVEL3_CACHE_SIZE);
#endif
	find_hypervisor(machine);
	find_libc(machine);
	count_users(machine);
}

struct machine machine_unknown(void)
{
	return (struct machine){
		.uptime_s = NAN,
		.memory_bytes = NAN,
		.cache_bytes = NAN,
		.cpus_online = NAN,
		.cpus_allowed = NAN,
		.cgroup_cpus = NAN,
		.cgroup_memory_bytes = NAN,
		.cgroup_processes = NAN,
		.users = NAN,
	};
}

void machine_free(struct machine *machine)
{
	char *const texts[] = {machine->kernel_build_id, machine->boot_id,  machine->boot_arguments,
			       machine->cpu_model,       machine->governor, machine->clocksource,
			       machine->hypervisor,      machine->seccomp,  machine->libc,
			       machine->linkage};

	for (size_t i = 0; i < COUNT_OF(texts); i++)
		free(texts[i]);
	for (size_t i = 0; i < machine->mitigation_count; i++) {
		free(machine->mitigations[i].name);
		free(machine->mitigations[i].state);
	}
	free(machine->mitigations);
}

/* A quota of one and a half CPUs can keep two busy part of the time, so it rounds up. */
uint64_t machine_usable_cpus(const struct machine *machine)
{
	const double present =
		isnan(machine->cpus_allowed) ? machine->cpus_online : machine->cpus_allowed;
	uint64_t usable = isnan(present) ? 1 : (uint64_t)present;

	while (usable > 1 && (double)(usable - 1) >= machine->cgroup_cpus)
		usable--;
	return usable;
}
