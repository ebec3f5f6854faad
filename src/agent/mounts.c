/* A guest's modules, and the file system under its /tmp. */
#include "agent/agent.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/number.h"
#include "base/platform/platform.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MOUNT_POINT "/tmp"
#define COVERED "/tmp.carried"

/* Each is tried until no more will load, so that they may come in any order. */
void mounts_load_modules(void)
{
	struct words names = {0};
	const char *failure = NULL;
	int error = 0;

	folder_names(GUEST_MODULES, &names);
	for (bool has_loaded = true; has_loaded;) {
		has_loaded = false;
		failure = NULL;
		for (size_t i = 0; i < names.count; i++) {
			char *const path = path_from(GUEST_MODULES, names.list[i]);

			if (access(path, F_OK) == 0 && !is_folder(path)) {
				if (platform_load_module(path)) {
					has_loaded |= unlink(path) == 0;
				} else {
					failure = names.list[i];
					error = errno;
				}
			}
			free(path);
		}
	}
	if (failure != NULL)
		die("cannot load the module %s: %s", failure,
		    error == ENOENT
			    ? "it needs another (modinfo lists those; give each with --module)"
		    : error == ENOEXEC ? "it is not for this kernel"
				       : strerror(error));
	words_free(&names);
}

/* What came along with --with stays within reach. */
static void link_covered(void)
{
	struct words names = {0};

	folder_names(COVERED, &names);
	for (size_t i = 0; i < names.count; i++) {
		char *const target = path_from(COVERED, names.list[i]);
		char *const link = path_from(MOUNT_POINT, names.list[i]);

		if (symlink(target, link) != 0 && errno != EEXIST)
			die("cannot write %s: %s", link, strerror(errno));
		free(target);
		free(link);
	}
	words_free(&names);
}

void mounts_cover_tmp(const char *file_system, bool has_disk)
{
	enum { MOST_LOOKS = 100 };
	char *const folder = realpath(".", NULL);

	/* The kernel looks for disks in the background. */
	for (int look = 0; has_disk && !platform_make_disk_device(GUEST_DISK); look++) {
		if (look == MOST_LOOKS)
			die("--fs %s: the kernel has found no disk (it needs CONFIG_BLK_DEV_NVME, "
			    "CONFIG_PCI and CONFIG_SYSFS; --module loads a driver)",
			    file_system);
		clock_sleep_until(clock_now_ns() + 100 * NS_PER_MS);
	}
	if (rename(MOUNT_POINT, COVERED) != 0 || mkdir(MOUNT_POINT, 0777) != 0 ||
	    !platform_mount(has_disk ? GUEST_DISK : file_system, MOUNT_POINT, file_system))
		die("--fs %s: cannot mount it: %s", file_system,
		    errno == ENODEV ? "the kernel lacks it (build it in, or give --module)"
				    : strerror(errno));
	link_covered();
	if (folder == NULL || chdir(folder) != 0)
		die("cannot change to the folder to work in: %s", strerror(errno));
	free(folder);
}
