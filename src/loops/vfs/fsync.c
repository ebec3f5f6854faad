/* A page is dirtied and written back, with whatever journal and flush there is. */
#include "harness/file.h"
#include "harness/paths.h"

enum { BLOCK_BYTES = 4096 };

static _Thread_local int file;

static void set_up(void)
{
	file = file_of_size(BLOCK_BYTES, BLOCK_BYTES);
}

static void run(uint64_t loops)
{
	static _Alignas(BLOCK_BYTES) char block[BLOCK_BYTES];

	while (loops-- > 0) {
		must_move(pwrite(file, block, sizeof block, 0), sizeof block, "pwrite");
		must(fsync(file), "fsync");
	}
}

const struct loop LOOP = {
	.name = "fsync",
	.suite = "vfs",
	.label = "Write and Sync",
	.summary = "write 4 KiB and sync it",
	.uses_files = true,
	.version = 1,
	PATH_TEST(400),
	SEVERAL_TASKS,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
