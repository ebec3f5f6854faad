/* An inode and a directory entry are made and destroyed, with whatever journal there is. */
#include "harness/paths.h"
#include "harness/scratch.h"

#include <fcntl.h>

static _Thread_local int folder;

static void set_up(void)
{
	folder = scratch_own_folder();
}

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		must(close(must(openat(folder, "file", O_RDWR | O_CREAT, 0600), "open")), "close");
		must(unlinkat(folder, "file", 0), "unlink");
	}
}

const struct loop LOOP = {
	.name = "create-unlink",
	.suite = "vfs",
	.label = "Create and Unlink a File",
	.summary = "create, close and unlink an empty file in the copy's own folder",
	.uses_files = true,
	.version = 1,
	PATH_TEST(1500),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.counted_margin_permille = 40,
	.run = run,
	.tear_down = scratch_remove,
};
