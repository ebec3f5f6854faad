/* As mmap-anon, and the area joins the file's reverse map. */
#include "harness/file.h"
#include "harness/pages.h"
#include "harness/paths.h"

enum { MAP_BYTES = 128 * MEBIBYTE };

static _Thread_local int file;

static void set_up(void)
{
	require_address_space(MAP_BYTES);
	file = file_of_size(0, 1);
	must(ftruncate(file, MAP_BYTES), "ftruncate");
}

static void run(uint64_t loops)
{
	while (loops-- > 0)
		must_unmap(map_file(file, MAP_BYTES, READ_WRITE, MAP_SHARED), MAP_BYTES);
}

const struct loop LOOP = {
	.name = "mmap-file",
	.suite = "mm",
	.label = "Map a Sparse File",
	.summary = "map 128 MiB of a sparse file, shared, touch nothing, unmap",
	.uses_files = true,
	.version = 1,
	PATH_TEST(500),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
