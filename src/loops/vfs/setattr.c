/* Four ways into notify_change, each of which locks the inode and dirties it. */
#include "harness/file.h"
#include "harness/paths.h"

#include <sys/stat.h>

static _Thread_local int file;
static _Thread_local struct stat own;

static void set_up(void)
{
	file = file_of_size(0, 1);
	must(fstat(file, &own), "fstat");
}

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		must(fchmod(file, 0600), "fchmod");
		must(fchown(file, own.st_uid, own.st_gid), "fchown");
		must(futimens(file, NULL), "futimens");
		must(ftruncate(file, 0), "ftruncate");
	}
}

const struct loop LOOP = {
	.name = "setattr",
	.suite = "vfs",
	.label = "Set Attributes",
	.summary = "fchmod, fchown, futimens and ftruncate on the copy's own file",
	.uses_files = true,
	.version = 1,
	PATH_TEST(2000),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
