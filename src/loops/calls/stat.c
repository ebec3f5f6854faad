/* A path walk of one cached step, the inode's attributes, and their copy to user memory. */
#include "call.h"
#include "harness/file.h"

#include <sys/stat.h>

static const char *path;

static void set_up(void)
{
	path = file_at_hand();
}

static void run(uint64_t loops)
{
	struct stat file;

	while (loops-- > 0)
		must(stat(path, &file), "stat");
}

const struct loop LOOP = {
	.name = "stat",
	.label = "Call stat",
	.summary = "stat a file in the current folder",
	.version = 1,
	COUNTED_CALL(3000),
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
