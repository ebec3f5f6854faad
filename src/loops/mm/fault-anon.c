/* A fault for each page, which is allocated, charged, cleared and freed. */
#include "harness/pages.h"
#include "harness/paths.h"

static void set_up(void)
{
	memory_require(MEBIBYTE);
}

static void run(uint64_t loops)
{
	while (loops-- > 0)
		must_unmap(map_touched(MEBIBYTE), MEBIBYTE);
}

const struct loop LOOP = {
	.name = "fault-anon",
	.suite = "mm",
	.label = "Page Faults: Anonymous",
	.summary = "map 1 MiB with huge pages off, write to each page, unmap",
	.version = 1,
	PATH_TEST(8),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
