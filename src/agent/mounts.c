/* A guest's modules, and the file system under its /tmp. */
#include "agent/agent.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/io.h"
#include "base/number.h"
#include "base/platform/platform.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MOUNT_POINT "/tmp"
#define COVERED "/tmp.carried"
#define WORK_FOLDER MOUNT_POINT "/.work"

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

/* For nftw, which passes nothing on. */
static size_t source_length;
static const char *destination;

static bool copy_file(const char *source, const char *path, const struct stat *entry)
{
	const struct bytes content = bytes_of_file(source, SIZE_MAX, &(struct error){0});
	int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, entry->st_mode & 0777);
	const bool is_copied =
		file >= 0 && content.size == (size_t)entry->st_size &&
		write_all(file, content.data, content.size) &&
		futimens(file, (struct timespec[]){{.tv_sec = entry->st_mtime},
						   {.tv_sec = entry->st_mtime}}) == 0;

	close_once(&file);
	free(content.data);
	return is_copied;
}

static int copy_entry(const char *source, const struct stat *entry, int type, struct FTW *place)
{
	char *const path = text_format("%s%s", destination, source + source_length);
	char link[4096] = "";
	const bool is_copied = type == FTW_D    ? mkdir(path, 0777) == 0 || errno == EEXIST
			       : type == FTW_SL ? readlink(source, link, sizeof link - 1) > 0 &&
							  symlink(link, path) == 0
						: copy_file(source, path, entry);

	(void)place;
	if (!is_copied)
		die("cannot write %s: %s", path, strerror(errno));
	free(path);
	return 0;
}

static void copy_folder(const char *from, const char *to)
{
	enum { OPEN_FOLDERS = 16 };

	source_length = strlen(from);
	destination = to;
	nftw(from, copy_entry, OPEN_FOLDERS, FTW_PHYS);
}

/* What came along with --with keeps its path, and the folder to work in is on the disk too. */
static bool move_files(const char *folder)
{
	copy_folder(COVERED, MOUNT_POINT);
	if (text_equal(folder, "/") || text_equal(folder, MOUNT_POINT) ||
	    text_starts_with(folder, MOUNT_POINT "/"))
		return true;
	copy_folder(folder, WORK_FOLDER);
	return platform_mount(WORK_FOLDER, folder, NULL);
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
	if (folder == NULL || !move_files(folder) || chdir(folder) != 0)
		die("cannot change to the folder to work in: %s", strerror(errno));
	free(folder);
}
