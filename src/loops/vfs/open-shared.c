/* The counts of one directory entry and one inode, which all copies write. */
#include "harness/paths.h"
#include "harness/scratch.h"

#include <fcntl.h>

static _Thread_local int folder;

static void set_up(void)
{
	folder = scratch_shared_folder();
	must(close(must(openat(folder, "file", O_RDWR | O_CREAT, 0600), "open")), "close");
}

static void run(uint64_t loops)
{
	while (loops-- > 0)
		must(close(must(openat(folder, "file", O_RDWR), "open")), "close");
}

const struct loop LOOP = {
	.name = "open-shared",
	.suite = "vfs",
	.label = "Open a Shared File",
	.summary = "all copies open and close one file, for writing",
	.uses_files = true,
	.version = 1,
	PATH_TEST(4000),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.counted_margin_permille = 40,
	.run = run,
	.tear_down = scratch_remove,
};
