/* A path walk of nine cached steps, with a permission check at each. */
#include "harness/paths.h"
#include "harness/scratch.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

#define PATH "one/two/three/four/five/six/seven/eight/file"

static _Thread_local int folder;

static void set_up(void)
{
	char path[] = PATH;

	folder = scratch_own_folder();
	for (char *slash = strchr(path, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
		*slash = '\0';
		must(mkdirat(folder, path, 0700), "mkdir");
		*slash = '/';
	}
	must(close(must(openat(folder, PATH, O_RDWR | O_CREAT, 0600), "open")), "close");
}

static void run(uint64_t loops)
{
	struct stat file;

	while (loops-- > 0)
		must(fstatat(folder, PATH, &file, 0), "stat");
}

const struct loop LOOP = {
	.name = "path-deep",
	.suite = "vfs",
	.label = "Walk a Deep Path",
	.summary = "stat the copy's own file, eight folders down",
	.uses_files = true,
	.version = 1,
	PATH_TEST(1500),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
	.tear_down = scratch_remove,
};
