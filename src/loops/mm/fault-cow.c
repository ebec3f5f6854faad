/* A fault for each page, which is looked up in the page cache and copied. */
#include "harness/file.h"
#include "harness/pages.h"
#include "harness/paths.h"

static _Thread_local int file;
static _Thread_local void *place;

static void set_up(void)
{
	memory_require(2 * (size_t)MEBIBYTE);
	file = file_of_size(MEBIBYTE, page_bytes());
	place = place_apart();
}

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		unsigned char *const start = map_at(place, MEBIBYTE, READ_WRITE, MAP_PRIVATE, file);

		write_each_page(start, MEBIBYTE);
		must_unmap(start, MEBIBYTE);
	}
}

const struct loop LOOP = {
	.name = "fault-cow",
	.suite = "mm",
	.label = "Page Faults: Copy on Write",
	.summary = "map 1 MiB of a cached file, private, write to each page, unmap",
	.uses_files = true,
	.version = 2,
	PATH_TEST(6),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
