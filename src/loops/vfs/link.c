/* Two directory entries come and go: one shares an inode, and one has its own. */
#include "harness/paths.h"
#include "harness/scratch.h"

#include <fcntl.h>

#define TARGET "file"

static _Thread_local int folder;

static void set_up(void)
{
	folder = scratch_own_folder();
	must(close(must(openat(folder, TARGET, O_WRONLY | O_CREAT, 0600), "open")), "close");
}

static void run(uint64_t loops)
{
	char target[sizeof TARGET];

	while (loops-- > 0) {
		must(linkat(folder, TARGET, folder, "hard", 0), "link");
		must(symlinkat(TARGET, folder, "soft"), "symlink");
		must_move(readlinkat(folder, "soft", target, sizeof target), sizeof target - 1,
			  "readlink");
		must(unlinkat(folder, "hard", 0), "unlink");
		must(unlinkat(folder, "soft", 0), "unlink");
	}
}

const struct loop LOOP = {
	.name = "link",
	.suite = "vfs",
	.label = "Make and Remove Links",
	.summary = "make and remove a hard link and a symbolic one, and read the latter",
	.uses_files = true,
	.version = 1,
	PATH_TEST(600),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
	.counted_margin_permille = 40,
	.tear_down = scratch_remove,
};
