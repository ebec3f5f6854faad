/* A descriptor's lookup, which among threads takes a reference and the position's lock. */
#include "harness/file.h"
#include "harness/paths.h"

enum { FILE_BYTES = 4096 };

static _Thread_local int file;

static void set_up(void)
{
	file = file_of_size(FILE_BYTES, FILE_BYTES);
}

static void run(uint64_t loops)
{
	while (loops-- > 0)
		must(lseek(file, 0, SEEK_SET), "lseek");
}

const struct loop LOOP = {
	.name = "lseek",
	.suite = "vfs",
	.label = "Seek in a File",
	.summary = "seek to 0 in the copy's own file",
	.uses_files = true,
	.version = 1,
	PATH_TEST(20000),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
