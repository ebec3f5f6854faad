/* A fault for each page of the page cache, which the file system makes writable and dirty. */
#include "harness/file.h"
#include "harness/pages.h"
#include "harness/paths.h"

static _Thread_local int file;
static _Thread_local void *place;

static void set_up(void)
{
	memory_require(MEBIBYTE);
	file = file_of_size(MEBIBYTE, page_bytes());
	place = place_apart();
}

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		unsigned char *const start = map_at(place, MEBIBYTE, READ_WRITE, MAP_SHARED, file);

		write_each_page(start, MEBIBYTE);
		must_unmap(start, MEBIBYTE);
	}
}

const struct loop LOOP = {
	.name = "fault-shared",
	.suite = "mm",
	.label = "Page Faults: Shared File",
	.summary = "map 1 MiB of a cached file, shared, write to each page, unmap",
	.uses_files = true,
	.version = 2,
	PATH_TEST(12),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
