/* One process writes a block to a pipe and reads it back: pipe locking and
 * two user copies, with no context switch. */
#include "loop.h"

enum { BLOCK_BYTES = 512 };

static _Thread_local int ends[2];

static void set_up(void)
{
	must(pipe(ends), "pipe");
}

static void run(uint64_t loops)
{
	/* Aligned, so that the cost of the copy does not depend on where the linker puts it. */
	static _Thread_local _Alignas(BLOCK_BYTES) char block[BLOCK_BYTES];

	while (loops-- > 0) {
		must_move(write(ends[1], block, sizeof block), sizeof block, "write");
		must_move(read(ends[0], block, sizeof block), sizeof block, "read");
	}
}

const struct loop LOOP = {
	.name = "pipe",
	.suite = "index",
	.label = "Pipe Throughput",
	.unit = "lps",
	.summary = "write 512 bytes to a pipe and read them back",
	.version = 1,
	.slice_ms = 10,
	.counted_loops = 5000,
	.counted_margin_permille = 5,
	.one_process = true,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
