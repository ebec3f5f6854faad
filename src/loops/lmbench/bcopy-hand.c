/* An unrolled loop copies memory, a word at a time. */
#include "by_hand.h"
#include "suite.h"

#define COPY(at) target[at] = source[at]

static struct sweep from;
static struct sweep to;

static void set_up(void)
{
	const size_t bytes = memory_beyond_cache(2 * (size_t)CHUNK_BYTES) / 2;

	from = sweep_of(bytes);
	to = sweep_of(bytes);
}

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		const word *const source = sweep_next(&from, CHUNK_BYTES);
		word *const target = sweep_next(&to, CHUNK_BYTES);

		EACH_WORD(COPY)
	}
}

const struct loop LOOP = {
	.name = "bcopy-hand",
	LMBENCH_SUITE,
	.label = "Bandwidth: Bcopy (hand)",
	BANDWIDTH(CHUNK_BYTES),
	.unsliced = true,
	.summary = "copy the next 64 KiB, word by word",
	.version = 1,
	.counted_loops = 500,
	.set_up = set_up,
	.run = run,
};
