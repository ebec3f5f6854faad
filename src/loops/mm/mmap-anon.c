/* An area is found, accounted, put in the tree of areas and taken out again. */
#include "harness/pages.h"
#include "harness/paths.h"

enum { MAP_BYTES = 128 * MEBIBYTE };

static void set_up(void)
{
	require_address_space(MAP_BYTES);
}

static void run(uint64_t loops)
{
	while (loops-- > 0)
		must_unmap(map_anonymous(MAP_BYTES), MAP_BYTES);
}

const struct loop LOOP = {
	.name = "mmap-anon",
	.suite = "mm",
	.label = "Map Anonymous Memory",
	.summary = "map 128 MiB of anonymous memory, touch nothing, unmap",
	.version = 1,
	PATH_TEST(500),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
