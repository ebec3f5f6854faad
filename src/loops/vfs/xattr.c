/* A name is resolved to its handler, and a value is stored, found and freed. */
#include "base/platform/linux_calls.h"
#include "harness/file.h"
#include "harness/paths.h"

#define NAME "user.kindex"

enum { VALUE_BYTES = 32 };

static _Thread_local int file;

static void set_up(void)
{
	file = file_of_size(0, 1);
}

static void run(uint64_t loops)
{
	char value[VALUE_BYTES] = {0};

	while (loops-- > 0) {
		must(LINUX_CALL(fsetxattr, (long)file, NAME, value, sizeof value, 0L), "fsetxattr");
		must_move(LINUX_CALL(fgetxattr, (long)file, NAME, value, sizeof value),
			  sizeof value, "fgetxattr");
		must(LINUX_CALL(fremovexattr, (long)file, NAME), "fremovexattr");
	}
}

const struct loop LOOP = {
	.name = "xattr",
	.suite = "vfs",
	.label = "Extended Attribute",
	.summary = "set, get and remove one attribute",
	.options = "TMPFS_XATTR",
	.uses_files = true,
	.version = 1,
	PATH_TEST(1500),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
