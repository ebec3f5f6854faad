/* FreeBSD, NetBSD, OpenBSD and DragonFly, through sysctl. */
#include "base/platform/machine.h"

#include "base/base.h"

#include <stdlib.h>
#include <sys/param.h>
#include <sys/time.h>
#include <sys/types.h>
#include <time.h>

/* These need the headers above. */
#include <sys/sysctl.h>
#if defined(__FreeBSD__)
#include <sys/cpuset.h>
#endif

enum { VALUE_BYTES = 256 };

static bool read_numbered(int group, int item, void *value, size_t size)
{
	int name[] = {group, item};

	return sysctl(name, 2, value, &size, NULL, 0) == 0;
}

static char *read_named(const char *name)
{
#if !defined(__OpenBSD__)
	char value[VALUE_BYTES] = "";
	size_t size = sizeof value - 1;

	if (sysctlbyname(name, value, &size, NULL, 0) == 0)
		return text_copy(value);
#endif
	(void)name;
	return NULL;
}

static void find_boot(struct machine *machine)
{
	struct timeval boot;

	if (read_numbered(CTL_KERN, KERN_BOOTTIME, &boot, sizeof boot)) {
		machine->boot_id = text_format("boot-time-%lld", (long long)boot.tv_sec);
		machine->uptime_s = difftime(time(NULL), boot.tv_sec);
	}
}

void platform_describe(struct machine *machine)
{
	char model[VALUE_BYTES] = "";

	platform_describe_common(machine);
	find_boot(machine);
	machine->cpu_model = read_named("machdep.cpu_brand");
	if (machine->cpu_model == NULL && read_numbered(CTL_HW, HW_MODEL, model, sizeof model - 1))
		machine->cpu_model = text_copy(model);
	machine->kernel_build_id = read_named("kern.build_id");
	machine->clocksource = read_named("kern.timecounter.hardware");
#if defined(__FreeBSD__)
	cpuset_t allowed;

	if (cpuset_getaffinity(CPU_LEVEL_WHICH, CPU_WHICH_PID, -1, sizeof allowed, &allowed) == 0)
		machine->cpus_allowed = CPU_COUNT(&allowed);
#endif
}

void platform_read_state(struct machine_state *state)
{
	double load = 0;

	if (getloadavg(&load, 1) == 1)
		state->load = load;
}
