/* A task's figures and its memory areas are walked and printed through seq_file. */
#include "harness/paths.h"

#include <fcntl.h>

static void read_whole(const char *path)
{
	const int file = must(open(path, O_RDONLY), path);
	char block[4096];

	if (must(read(file, block, sizeof block), path) == 0)
		loop_fail_call(path, ENOENT);
	while (must(read(file, block, sizeof block), path) > 0)
		continue;
	must(close(file), "close");
}

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		read_whole("/proc/self/stat");
		read_whole("/proc/self/status");
		read_whole("/proc/self/maps");
	}
}

const struct loop LOOP = {
	.name = "proc-read",
	.suite = "vfs",
	.label = "Read /proc",
	.summary = "read /proc/self/stat, status and maps",
	.options = "PROC_FS",
	.version = 1,
	PATH_TEST(60),
	ONE_TASK,
	THREAD_SAFE,
	.run = run,
};
