/* A fault for each huge page, which is allocated, charged, cleared and freed. */
#include "harness/pages.h"
#include "harness/paths.h"

enum { MAP_BYTES = 8 * MEBIBYTE };

static void set_up(void)
{
	if (loop_is_apart() && loop_copies() > 1)
		loop_skip("counted copies take turns, and would clear each other's freed pages");
	memory_require(MAP_BYTES);
	require_address_space(MAP_BYTES);
}

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		unsigned char *const start = map_anonymous(MAP_BYTES);

		must(LINUX_FUNCTION(madvise, start, MAP_BYTES, LINUX_HUGEPAGE), "madvise");
		write_each_page(start, MAP_BYTES);
		must_unmap(start, MAP_BYTES);
	}
}

const struct loop LOOP = {
	.name = "fault-huge",
	.suite = "mm",
	.label = "Page Faults: Huge",
	.summary = "map 8 MiB with huge pages allowed, touch it, unmap",
	.options = "TRANSPARENT_HUGEPAGE",
	.version = 1,
	PATH_TEST(1),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
