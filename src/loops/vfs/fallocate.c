/* Extents or pages are reserved for a file, and given back. */
#include "base/platform/linux_calls.h"
#include "harness/file.h"
#include "harness/memory.h"
#include "harness/paths.h"

static _Thread_local int file;

static void set_up(void)
{
	memory_require(MEBIBYTE);
	file = file_of_size(0, 1);
}

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		must(LINUX_FUNCTION(fallocate, file, 0, 0, MEBIBYTE), "fallocate");
		must(LINUX_FUNCTION(fallocate, file, LINUX_PUNCH_HOLE, 0, MEBIBYTE), "fallocate");
	}
}

const struct loop LOOP = {
	.name = "fallocate",
	.suite = "vfs",
	.label = "Allocate and Punch",
	.summary = "allocate 1 MiB, and punch it out",
	.uses_files = true,
	.version = 1,
	PATH_TEST(8),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
