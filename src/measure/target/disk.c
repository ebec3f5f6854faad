#include "measure/target/disk.h"

#include "base/child.h"
#include "base/files.h"
#include "base/io.h"
#include "base/text.h"
#include "base/words.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* It is sparse. */
#define DISK_BYTES ((off_t)4 << 30)

#define DISK_OPTIONS "CONFIG_BLOCK=y\nCONFIG_PCI=y\nCONFIG_PCI_MSI=y\nCONFIG_BLK_DEV_NVME=y\n"

/* Hashes are seeded from it, and both sides must hash alike. */
#define UUID "6b696e64-6578-4000-8000-000000000001"

const struct file_system FILE_SYSTEMS[] = {
	{"ext4",
	 DISK_OPTIONS "CONFIG_EXT4_FS=y\n",
	 /* The guest would otherwise clear the tables as it is measured. */
	 "mkfs.ext4 -q -F -U " UUID " -E lazy_itable_init=0,lazy_journal_init=0,hash_seed=" UUID,
	 "e2fsprogs",
	 {"fs/ext4/", "fs/jbd2/"}},
	{"xfs",
	 DISK_OPTIONS "CONFIG_XFS_FS=y\n",
	 "mkfs.xfs -q -f -m uuid=" UUID,
	 "xfsprogs",
	 {"fs/xfs/"}},
	{"btrfs",
	 DISK_OPTIONS "CONFIG_BTRFS_FS=y\n",
	 "mkfs.btrfs -q -f",
	 "btrfs-progs",
	 {"fs/btrfs/"}},
	{"tmpfs", .options = "CONFIG_SHMEM=y\nCONFIG_TMPFS=y\n"},
	{0},
};

char *disk_find_mkfs(const struct file_system *system, struct error *error)
{
	char *const name = text_format("mkfs.%s", system->name);
	char *folders = text_copy(environment_text("PATH"));

	/* Only root has these on PATH. */
	join_onto(&folders, ":", "/usr/sbin:/sbin");

	char *const path = find_program(name, folders);

	if (path == NULL)
		error_set(error, "--fs %s needs %s (install %s)", system->name, name,
			  system->package);
	free(folders);
	free(name);
	return path;
}

static void run_mkfs(struct words *words, int disk, struct error *error)
{
	char cause[CAUSE_BYTES];
	int status = 0;
	int output = child_capture((struct child_plan){(const char *const *)words->list,
						       .input = NO_INPUT, .inherited = {disk}},
				   &status, cause, error);

	if (output >= 0 && status != 0)
		cause_of_exit(cause, words->list[0], status);
	if (output < 0 || status != 0)
		error_set(error, "cannot make the guest's disk in %s: %s", scratch_folder(), cause);
	close_once(&output);
}

int disk_make(const struct file_system *system, struct error *error)
{
	struct words words = words_between(system->mkfs, " ");
	int disk = open_scratch_file(error);

	free(words.list[0]);
	words.list[0] = disk_find_mkfs(system, error);
	if (disk >= 0 && ftruncate(disk, DISK_BYTES) != 0)
		error_set(error, "cannot make the guest's disk in %s: %s", scratch_folder(),
			  strerror(errno));
	if (!error_is_set(error))
		words_take(&words, path_for_child(disk, error));
	if (!error_is_set(error))
		run_mkfs(&words, disk, error);
	if (error_is_set(error))
		close_once(&disk);
	words_free(&words);
	return disk;
}
