/* An inode of tmpfs, and pages that are charged, put in its cache and truncated. */
#include "harness/pages.h"
#include "harness/paths.h"

static void set_up(void)
{
	memory_require(MEBIBYTE);
}

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		const int file = must(LINUX_CALL(memfd_create, "kindex", 0L), "memfd_create");

		must(LINUX_FUNCTION(fallocate, file, 0, 0, MEBIBYTE), "fallocate");
		must(close(file), "close");
	}
}

const struct loop LOOP = {
	.name = "shmem",
	.suite = "mm",
	.label = "Shared Memory File",
	.summary = "make a memfd, allocate 1 MiB in it, close it",
	.options = "TMPFS",
	.version = 1,
	PATH_TEST(8),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
