/* Reads are issued inline, or by the ring's workers where the file system cannot promise not to
 * wait. */
#include "harness/file.h"
#include "harness/partners.h"
#include "ring.h"

enum { BLOCK_BYTES = 512 };

static void set_up(void)
{
	partners_take_turns();
	ring_begin((struct submission){.operation = OPERATION_READ,
				       .file = file_of_size(BLOCK_BYTES, BLOCK_BYTES),
				       .buffer = (uintptr_t)memory_map(BLOCK_BYTES),
				       .bytes = BLOCK_BYTES});
}

static void run(uint64_t loops)
{
	ring_run(loops, BLOCK_BYTES);
}

const struct loop LOOP = {
	.name = "io-uring-rw",
	.suite = "ipc",
	.label = "io_uring Reads",
	.summary = "submit and reap 32 reads of a cached file",
	.options = "IO_URING",
	.uses_files = true,
	.version = 1,
	PATH_TEST(100),
	SEVERAL_TASKS,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
