/* An unrolled loop fills memory, a word at a time. */
#include "by_hand.h"
#include "suite.h"

#define STORE(at) target[at] = 1

static struct sweep buffer;

static void set_up(void)
{
	buffer = sweep_of(memory_beyond_cache(CHUNK_BYTES));
}

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		word *const target = sweep_next(&buffer, CHUNK_BYTES);

		EACH_WORD(STORE)
	}
}

const struct loop LOOP = {
	.name = "mem-write",
	LMBENCH_SUITE,
	.label = "Bandwidth: Memory Write",
	BANDWIDTH(CHUNK_BYTES),
	.unsliced = true,
	.summary = "fill the next 64 KiB, word by word",
	.version = 1,
	.counted_loops = 500,
	.set_up = set_up,
	.run = run,
};
