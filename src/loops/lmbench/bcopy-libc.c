/* libc copies memory. The piece is large, since libc picks its method by size. */
#include "harness/memory.h"
#include "suite.h"

#include <string.h>

enum { PIECE_BYTES = 32 * MEBIBYTE };

static struct sweep from;
static struct sweep to;

/* The compiler cannot know what this calls, so it keeps every call. */
static void *(*const volatile COPY)(void *, const void *, size_t) = memmove;

static void set_up(void)
{
	const size_t bytes = memory_beyond_cache(2 * (size_t)PIECE_BYTES) / 2;

	from = sweep_of(bytes);
	to = sweep_of(bytes);
}

static void run(uint64_t loops)
{
	while (loops-- > 0)
		COPY(sweep_next(&to, PIECE_BYTES), sweep_next(&from, PIECE_BYTES), PIECE_BYTES);
}

const struct loop LOOP = {
	.name = "bcopy-libc",
	LMBENCH_SUITE,
	.label = "Bandwidth: Bcopy (libc)",
	BANDWIDTH(PIECE_BYTES),
	.unsliced = true,
	.summary = "memmove the next 32 MiB",
	.version = 1,
	.counted_loops = 2,
	.set_up = set_up,
	.run = run,
};
