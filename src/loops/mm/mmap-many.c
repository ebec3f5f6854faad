/* An area is stored in a deep tree of them, and erased. */
#include "harness/pages.h"
#include "harness/paths.h"

enum { MAPPINGS = 1000 };

static _Thread_local unsigned char *hole;

static void set_up(void)
{
	const size_t step = 2 * page_bytes();
	unsigned char *const start =
		must_map(enter_anonymous_map(MAPPINGS * step, PROT_NONE, MAP_PRIVATE));

	for (size_t i = 0; i < MAPPINGS; i++)
		must_unmap(start + i * step, page_bytes());
	/* Other maps take the holes at the ends first. */
	hole = start + MAPPINGS / 2 * step;
}

static void run(uint64_t loops)
{
	const size_t bytes = page_bytes();

	while (loops-- > 0)
		must_unmap(map_at(hole, bytes, READ_WRITE, MAP_PRIVATE | MAP_OF_MEMORY, -1), bytes);
}

const struct loop LOOP = {
	.name = "mmap-many",
	.suite = "mm",
	.label = "Map Among Many",
	.summary = "map and unmap one page among 1,000 mappings",
	.version = 1,
	PATH_TEST(1000),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
