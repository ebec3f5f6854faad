/* An unrolled loop adds up memory, a word at a time. */
#include "by_hand.h"
#include "suite.h"

#define ADD(at) sum += source[at]

static word total;
static struct sweep buffer;

static void set_up(void)
{
	buffer = sweep_of(memory_beyond_cache(CHUNK_BYTES));
}

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		const word *const source = sweep_next(&buffer, CHUNK_BYTES);
		uint32_t sum = 0;

		EACH_WORD(ADD)
		total = sum;
	}
}

const struct loop LOOP = {
	.name = "mem-read",
	LMBENCH_SUITE,
	.label = "Bandwidth: Memory Read",
	BANDWIDTH(CHUNK_BYTES),
	.unsliced = true,
	.summary = "add up the next 64 KiB, word by word",
	.version = 1,
	.counted_loops = 500,
	.set_up = set_up,
	.run = run,
};
