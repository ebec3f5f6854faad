/* Read faults, each of which also maps the cached pages around it. */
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
	const size_t step = page_bytes();

	while (loops-- > 0) {
		unsigned char *const start = map_at(place, MEBIBYTE, PROT_READ, MAP_PRIVATE, file);

		for (size_t offset = 0; offset < MEBIBYTE; offset += step)
			if (start[offset] != FILE_FILLING)
				loop_fail("the map does not show the file");
		must_unmap(start, MEBIBYTE);
	}
}

const struct loop LOOP = {
	.name = "fault-read",
	.suite = "mm",
	.label = "Page Faults: File Read",
	.summary = "map 1 MiB of a cached file, read from each page, unmap",
	.uses_files = true,
	.version = 2,
	PATH_TEST(40),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
