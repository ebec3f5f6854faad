/* A folder's inode, and a rename, which takes the system's one lock for those. */
#include "harness/paths.h"
#include "harness/scratch.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

static _Thread_local int folder;

static void set_up(void)
{
	folder = scratch_own_folder();
}

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		must(mkdirat(folder, "made", 0700), "mkdir");
		must(renameat(folder, "made", folder, "renamed"), "rename");
		must(unlinkat(folder, "renamed", AT_REMOVEDIR), "rmdir");
	}
}

const struct loop LOOP = {
	.name = "mkdir",
	.suite = "vfs",
	.label = "Make, Rename and Remove a Folder",
	.summary = "make, rename and remove a folder",
	.uses_files = true,
	.version = 1,
	PATH_TEST(1000),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.counted_margin_permille = 40,
	.run = run,
	.tear_down = scratch_remove,
};
