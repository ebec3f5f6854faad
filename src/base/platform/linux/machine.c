/* Linux, mostly through /proc and /sys. Without them the facts stay unknown. */
#include "base/platform/machine.h"

#include "base/base.h"
#include "base/platform/linux/linux.h"
#include "base/text.h"

#include <dirent.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#define CPU_FOLDER "/sys/devices/system/cpu"

enum { MOST_CPUS = 16384, BUILD_ID_NOTE = 3 };

static size_t padded(uint32_t size)
{
	return ((size_t)size + 3) / 4 * 4;
}

/* /sys/kernel/notes is the kernel's ELF note section: sizes, type, name, content. */
static char *read_build_id(void)
{
	FILE *const notes = fopen("/sys/kernel/notes", "re");
	uint32_t head[3];
	unsigned char body[1024];
	char *id = NULL;

	if (notes == NULL)
		return NULL;
	while (id == NULL && fread(head, sizeof head, 1, notes) == 1) {
		const size_t size = padded(head[0]) + padded(head[1]);

		if (size > sizeof body || fread(body, 1, size, notes) != size)
			break;
		if (head[2] != BUILD_ID_NOTE || head[0] != 4 || memcmp(body, "GNU", 4) != 0)
			continue;
		id = allocate(2 * (size_t)head[1] + 1, 1);
		for (size_t i = 0; i < head[1]; i++)
			snprintf(id + 2 * i, 3, "%02x", body[4 + i]);
	}
	fclose(notes);
	return id;
}

static char *read_seccomp(void)
{
	char *const mode = procfs_value("/proc/self/status", "Seccomp");
	char *const filters = procfs_value("/proc/self/status", "Seccomp_filters");
	char *state = NULL;

	if (text_equal(mode, "0"))
		state = text_copy("off");
	else if (mode != NULL)
		state = filters != NULL ? text_format("filter x%s", filters) : text_copy("filter");
	free(mode);
	free(filters);
	return state;
}

static void read_mitigations(struct machine *machine)
{
	struct dirent **entries = NULL;
	const int count = scandir(CPU_FOLDER "/vulnerabilities", &entries, NULL, alphasort);

	for (int i = 0; i < count; i++) {
		if (text_is_name(entries[i]->d_name))
			*APPEND(machine->mitigations,
				machine->mitigation_count) = (struct mitigation){
				text_copy(entries[i]->d_name),
				procfs_line(CPU_FOLDER "/vulnerabilities", entries[i]->d_name),
			};
		free(entries[i]);
	}
	free(entries);
}

/* The levels come in rising order. Their sizes read like "32768K". */
static void read_last_cache(struct machine *machine, size_t cpu)
{
	for (uint32_t level = 0;; level++) {
		char *const folder = text_format(CPU_FOLDER "/cpu%zu/cache/index%u", cpu, level);
		char *const size = procfs_line(folder, "size");

		free(folder);
		if (size == NULL)
			return;
		if (text_ends_with(size, "K") && strtod(size, NULL) > 0)
			machine->cache_bytes = 1024 * strtod(size, NULL);
		free(size);
	}
}

static void read_allowed_cpus(struct machine *machine)
{
	cpu_set_t allowed[MOST_CPUS / CPU_SETSIZE];
	size_t first = 0;

	if (sched_getaffinity(0, sizeof allowed, allowed) != 0)
		return;
	machine->cpus_allowed = CPU_COUNT_S(sizeof allowed, allowed);
	while (first < MOST_CPUS && !CPU_ISSET_S(first, sizeof allowed, allowed))
		first++;

	char *const folder = text_format(CPU_FOLDER "/cpu%zu/cpufreq", first);

	machine->governor = procfs_line(folder, "scaling_governor");
	free(folder);
	read_last_cache(machine, first);
}

void platform_describe(struct machine *machine)
{
	struct sysinfo system;

	platform_describe_common(machine);
	machine->kernel_build_id = read_build_id();
	machine->boot_id = procfs_line("/proc/sys/kernel/random", "boot_id");
	machine->boot_arguments = procfs_line("/proc", "cmdline");
	machine->cpu_model = cpuinfo_model("/proc/cpuinfo");
	machine->clocksource =
		procfs_line("/sys/devices/system/clocksource/clocksource0", "current_clocksource");
	if (machine->hypervisor == NULL)
		machine->hypervisor = procfs_line("/sys/hypervisor", "type");
	machine->seccomp = read_seccomp();
	machine->linkage = text_copy(getauxval(AT_BASE) != 0 ? "dynamic" : "static");
	if (sysinfo(&system) == 0)
		machine->uptime_s = (double)system.uptime;
	read_mitigations(machine);
	read_allowed_cpus(machine);
	cgroup_read_limits("/proc/self", machine);
}

void platform_read_state(struct machine_state *state)
{
	cpu_set_t allowed[MOST_CPUS / CPU_SETSIZE];
	FILE *const file = sched_getaffinity(0, sizeof allowed, allowed) == 0
				   ? fopen("/proc/stat", "re")
				   : NULL;
	struct cpu_ticks cpu;

	state->load = procfs_number("/proc", "loadavg", 0);
	if (file == NULL)
		return;
	*state = (struct machine_state){.load = state->load};
	while (procfs_next_cpu(file, &cpu)) {
		if (!CPU_ISSET_S(cpu.number, sizeof allowed, allowed))
			continue;
		state->total_ticks += cpu.total;
		state->steal_ticks += cpu.steal;
		state->busy_s += cpu.busy / (double)sysconf(_SC_CLK_TCK);
	}
	fclose(file);
}
