/* Pages join the page cache, blocks are reserved, and both are given back. */
#include "harness/file.h"
#include "harness/memory.h"
#include "harness/paths.h"

#include <fcntl.h>

enum { BLOCK_BYTES = 4096 };

static _Thread_local int file;

static void set_up(void)
{
	memory_require(MEBIBYTE);
	file = file_of_size(0, 1);
	must(fcntl(file, F_SETFL, O_APPEND), "fcntl");
}

static void run(uint64_t loops)
{
	static _Alignas(BLOCK_BYTES) char block[BLOCK_BYTES];

	while (loops-- > 0) {
		for (size_t written = 0; written < MEBIBYTE; written += sizeof block)
			must_move(write(file, block, sizeof block), sizeof block, "write");
		must(ftruncate(file, 0), "ftruncate");
	}
}

const struct loop LOOP = {
	.name = "append",
	.suite = "vfs",
	.label = "Append and Truncate",
	.summary = "write 1 MiB to an empty file in 4 KiB blocks, and truncate it",
	.uses_files = true,
	.version = 1,
	PATH_TEST(6),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
