/* A chain of register operations, each of which needs the last one's result and takes one cycle.
 * It never enters the kernel. */
#include "base/platform/compiler.h"
#include "loop.h"
#include "suite.h"

enum { CYCLES = 100 };

/* The other operand is hidden too, since some cores fold the addition of a constant away. */
#define TWO_CYCLES(value, other)                                                                   \
	KEEP(value, (value) + (other));                                                            \
	KEEP(value, (value) ^ (other))
#define FIVE_TIMES(steps)                                                                          \
	steps;                                                                                     \
	steps;                                                                                     \
	steps;                                                                                     \
	steps;                                                                                     \
	steps

static void run(uint64_t loops)
{
	uintptr_t value = 1;
	uintptr_t other = 0;

	KEEP(other, (uintptr_t)&LOOP);
	while (loops-- > 0) {
		FIVE_TIMES(FIVE_TIMES(TWO_CYCLES(value, other)));
		FIVE_TIMES(FIVE_TIMES(TWO_CYCLES(value, other)));
	}
}

const struct loop LOOP = {
	.name = "mhz",
	LMBENCH_SUITE,
	.label = "Clock Rate",
	.unit = "MHz",
	.scale = CYCLES / 1e6,
	.summary = "100 dependent operations of one cycle each",
	.version = 1,
	.slice_ms = 10,
	.counted_loops = 10000,
	.run = run,
};
