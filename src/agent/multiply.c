#include "agent/multiply.h"

#include "base/child.h"
#include "base/clock.h"
#include "base/number.h"
#include "base/platform/platform.h"
#include "model/narrow_probe.h"

#include <sys/wait.h>
#include <unistd.h>

enum { ROW_ADDITIONS = 64, ROWS = 400, PROBES = 4, TRIALS = 200, MOST_CYCLES = 255 };

#define FOUR_TIMES(statement)                                                                      \
	statement;                                                                                 \
	statement;                                                                                 \
	statement;                                                                                 \
	statement

/* The rows are long, since a small core has no spare slot for the loop's own instructions. The step
 * is hidden, since some cores fold the addition of a constant away. */
static FIXED_LAYOUT void additions(void)
{
	uintptr_t sum = 0;
	uintptr_t step = 1;

	KEEP(step, step);
	for (int row = 0; row < ROWS; row++) {
		FOUR_TIMES(FOUR_TIMES(FOUR_TIMES(KEEP(sum, sum + step))));
	}
}

/* The fastest time of each is that of the highest clock and the least disturbance. */
double time_multiply_in_additions(void)
{
	uint64_t multiplies_ns = UINT64_MAX;
	uint64_t additions_ns = UINT64_MAX;

	for (int trial = 0; trial < TRIALS; trial++) {
		const uint64_t start = clock_now_ns();

		for (int probe = 0; probe < PROBES; probe++)
			narrow_probe();

		const uint64_t middle = clock_now_ns();

		additions();
		additions_ns = least(additions_ns, clock_now_ns() - middle);
		multiplies_ns = least(multiplies_ns, middle - start);
	}
	return (double)multiplies_ns / (PROBES * PROBE_MULTIPLIES) * (ROWS * ROW_ADDITIONS) /
	       (double)greatest(additions_ns, 1);
}

/* In a child, so that the agent itself is never pinned. A latency is a whole number of cycles. */
static uint32_t measure_on(const struct cores *cores)
{
	const pid_t child = fork();

	if (child == 0) {
		const double cycles = !cores->has_others || platform_confine_to_cpu(cores->cpus[0])
					      ? time_multiply_in_additions() + 0.5
					      : 0;

		_exit(cycles < MOST_CYCLES ? (int)cycles : 0);
	}

	const int status = child > 0 ? child_wait(child) : -1;

	return status != -1 && WIFEXITED(status) ? (uint32_t)WEXITSTATUS(status) : 0;
}

/* A busy sibling thread slows the additions, so what is known of a CPU comes first. */
uint32_t find_multiply_cycles(const struct cores *cores)
{
	if (!KEEPS_IN_REGISTERS)
		return 0;

	const uint32_t known = platform_multiply_cycles(cores);

	return known > 0 ? known : measure_on(cores);
}
