#include "base/platform/cores.h"

#include "base/base.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

#if defined(PLATFORM_linux)
#include "base/platform/linux/linux.h"

#include <sched.h>

/* `list` reads like "0-3,8". */
static bool is_listed(const char *list, int32_t cpu)
{
	for (char *end = NULL; *list != '\0'; list = end + (*end != '\0')) {
		const long first = strtol(list, &end, 10);
		const long last = *end == '-' ? strtol(end + 1, &end, 10) : first;

		if (cpu >= first && cpu <= last)
			return true;
	}
	return false;
}

static double capacity_of(const char *devices, int32_t cpu)
{
	char *const folder = text_format("%s/system/cpu/cpu%d", devices, cpu);
	const double capacity = procfs_number(folder, "cpu_capacity", 0);

	free(folder);
	return capacity;
}

static bool has_other_capacity(const char *devices, double capacity)
{
	for (int32_t cpu = 0; !isnan(capacity_of(devices, cpu)); cpu++)
		if (capacity_of(devices, cpu) != capacity)
			return true;
	return false;
}

/* Intel's kinds have a PMU each, and their capacities differ within a kind. The weakest is first.
 */
static const struct {
	const char *list;
	const char *name;
} INTEL_KINDS[] = {
	{"cpu_lowpower/cpus", "low-power " EFFICIENCY_CORES},
	{"cpu_atom/cpus", EFFICIENCY_CORES},
	{"cpu_core/cpus", "performance cores"},
};

/* The CPU's place in INTEL_KINDS, or NAN. */
static double intel_kind_of(const char *devices, int32_t cpu)
{
	double kind = NAN;

	for (size_t i = 0; i < COUNT_OF(INTEL_KINDS); i++) {
		char *const list = procfs_line(devices, INTEL_KINDS[i].list);

		if (list != NULL && is_listed(list, cpu))
			kind = (double)i;
		free(list);
	}
	return kind;
}

struct cores cores_among(const char *devices, const int32_t *allowed, size_t count)
{
	const bool is_intel_hybrid = count > 0 && !isnan(intel_kind_of(devices, allowed[0]));
	struct cores cores = {0};
	double best = -1;

	for (size_t i = 0; i < count; i++) {
		const double told =
			(is_intel_hybrid ? intel_kind_of : capacity_of)(devices, allowed[i]);
		const double strength = isnan(told) ? 0 : told;

		if (strength > best)
			cores.count = 0;
		if (strength < best)
			continue;
		best = strength;
		*APPEND(cores.cpus, cores.count) = allowed[i];
	}
	if (is_intel_hybrid)
		cores.kind = text_copy(INTEL_KINDS[(size_t)best].name);
	else if (has_other_capacity(devices, best))
		cores.kind = text_format("cores of capacity %.0f", best);
	cores.has_others = cores.count < count;
	return cores;
}

struct cores platform_cores(void)
{
	int32_t allowed[CPU_SETSIZE];
	size_t count = 0;
	cpu_set_t mask;

	CPU_ZERO(&mask);
	sched_getaffinity(0, sizeof mask, &mask);
	for (int32_t cpu = 0; cpu < CPU_SETSIZE; cpu++)
		if (CPU_ISSET((size_t)cpu, &mask))
			allowed[count++] = cpu;
	return cores_among("/sys/devices", allowed, count);
}

struct steal platform_read_steal(void)
{
	FILE *const file = fopen("/proc/stat", "re");
	struct steal steal = {0};
	struct cpu_ticks cpu;

	while (file != NULL && procfs_next_cpu(file, &cpu) && cpu.number < CPU_SETSIZE) {
		while (steal.count <= cpu.number)
			*APPEND(steal.ns, steal.count) = 0;
		steal.ns[cpu.number] =
			(uint64_t)cpu.steal * (NS_PER_SECOND / (uint64_t)sysconf(_SC_CLK_TCK));
	}
	if (file != NULL)
		fclose(file);
	return steal;
}
#else
struct cores platform_cores(void)
{
	return (struct cores){0};
}

struct steal platform_read_steal(void)
{
	return (struct steal){0};
}
#endif

/* A 64-bit multiply takes three cycles on AMD's Zen, and on Intel's large cores since AVX came. */
uint32_t platform_multiply_cycles(const struct cores *cores)
{
#if defined(__x86_64__)
	enum { FIRST_ZEN = 0x17, INTEL_CORE = 6 };
	/* Xeon Phi, and the models that have only small cores. */
	static const uint32_t SMALL_MODELS[] = {0x57, 0x85, 0xaf, 0xb6, 0xbe, 0xdd};
	uint32_t vendor = 0;
	uint32_t version = 0;
	uint32_t features = 0;
	uint32_t unused = 0;

	__cpuid(0, unused, vendor, unused, unused);
	__cpuid(1, version, unused, features, unused);

	const uint32_t family = (version >> 8 & 0xf) + (version >> 20 & 0xff);
	const uint32_t model = (version >> 4 & 0xf) | (version >> 12 & 0xf0);

	if (vendor == signature_AMD_ebx)
		return family >= FIRST_ZEN ? 3 : 0;
	for (size_t i = 0; i < COUNT_OF(SMALL_MODELS); i++)
		if (model == SMALL_MODELS[i])
			return 0;
	if (vendor == signature_INTEL_ebx && family == INTEL_CORE && (features & bit_AVX) != 0 &&
	    (cores->kind == NULL || !text_ends_with(cores->kind, EFFICIENCY_CORES)))
		return 3;
#endif
	(void)cores;
	return 0;
}
