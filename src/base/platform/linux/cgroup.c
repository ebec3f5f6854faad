#include "base/platform/linux/linux.h"

#include "base/base.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOUNT_WORDS = 32, MOUNT_ROOT = 3, MOUNT_POINT = 4 };

/* Version 1 spells "no limit" as a number near 2^63. */
static const double NO_LIMIT = 1e18;

static void tighten(double *limit, double value)
{
	if (value > 0 && value < NO_LIMIT && (isnan(*limit) || value < *limit))
		*limit = value;
}

static void read_folder(const char *folder, struct machine *machine)
{
	tighten(&machine->cgroup_cpus,
		procfs_number(folder, "cpu.max", 0) / procfs_number(folder, "cpu.max", 1));
	tighten(&machine->cgroup_cpus, procfs_number(folder, "cpu.cfs_quota_us", 0) /
					       procfs_number(folder, "cpu.cfs_period_us", 0));
	tighten(&machine->cgroup_memory_bytes, procfs_number(folder, "memory.max", 0));
	tighten(&machine->cgroup_memory_bytes, procfs_number(folder, "memory.limit_in_bytes", 0));
	tighten(&machine->cgroup_processes, procfs_number(folder, "pids.max", 0));
}

static void read_upwards(const char *mount_point, const char *mount_root, const char *group,
			 struct machine *machine)
{
	/* A container may see only its own part of the tree, mounted as the top. */
	if (!text_equal(mount_root, "/"))
		group = text_starts_with(group, mount_root) ? group + strlen(mount_root) : "";

	char *const folder = text_format("%s%s", mount_point, group);

	for (char *slash = folder; slash != NULL;) {
		read_folder(folder, machine);
		slash = strrchr(folder + strlen(mount_point), '/');
		if (slash != NULL)
			*slash = '\0';
	}
	free(folder);
}

static bool mount_serves(const char *type, const char *options, const char *controllers)
{
	if (*controllers == '\0')
		return text_equal(type, "cgroup2");

	char *const all = text_format(",%s,", options);
	char *const wanted = text_format(",%s,", controllers);
	const bool serves = text_equal(type, "cgroup") && strstr(all, wanted) != NULL;

	free(all);
	free(wanted);
	return serves;
}

static void read_hierarchy(FILE *mounts, const char *controllers, const char *group,
			   struct machine *machine)
{
	char *line = NULL;
	size_t size = 0;

	rewind(mounts);
	while (getline(&line, &size, mounts) > 0) {
		const char *words[MOUNT_WORDS];
		size_t count = 0;
		char *rest = NULL;

		for (const char *word = strtok_r(line, " \n", &rest);
		     word != NULL && count < MOUNT_WORDS; word = strtok_r(NULL, " \n", &rest))
			words[count++] = word;
		/* The line ends with type, source and options. */
		if (count > MOUNT_POINT + 3 &&
		    mount_serves(words[count - 3], words[count - 1], controllers))
			read_upwards(words[MOUNT_POINT], words[MOUNT_ROOT], group, machine);
	}
	free(line);
}

static FILE *open_in(const char *folder, const char *name)
{
	char *const path = text_format("%s/%s", folder, name);
	FILE *const file = fopen(path, "re");

	free(path);
	return file;
}

void cgroup_read_limits(const char *process_folder, struct machine *machine)
{
	FILE *const groups = open_in(process_folder, "cgroup");
	FILE *const mounts = open_in(process_folder, "mountinfo");
	char *line = NULL;
	size_t size = 0;

	/* Each line is number:controllers:path. */
	while (groups != NULL && mounts != NULL && getline(&line, &size, groups) > 0) {
		const char *const controllers = strchr(line, ':');
		char *const group = controllers != NULL ? strchr(controllers + 1, ':') : NULL;

		if (group == NULL)
			continue;
		*group = '\0';
		read_hierarchy(mounts, controllers + 1, text_trim(group + 1), machine);
	}
	free(line);
	if (groups != NULL)
		fclose(groups);
	if (mounts != NULL)
		fclose(mounts);
}
