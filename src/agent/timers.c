/* What the clock and the timers really do. clock_getres tells neither: Linux gives the tick if it
 * has no high-resolution timers, and otherwise 1 ns whatever the clock. */
#include "agent/timers.h"

#include "base/clock.h"
#include "base/number.h"

enum { TRIALS = 3, STEPS_SEEN = 16, MOST_READINGS = 20000000 };

/* A probe lasts a few microseconds, and must be timed to some percent. */
#define COARSE_STEP_NS UINT64_C(250)
#define COARSE_SLEEP_NS (500 * NS_PER_US)

/* Time to hand one copy its request, before any of them starts to compete with the agent. */
#define HANDOUT_NS (50 * NS_PER_US)

uint64_t find_clock_step_ns(void)
{
	uint64_t step = UINT64_MAX;
	uint64_t last = clock_now_ns();
	uint64_t repeats = 0;

	for (uint64_t seen = 0; seen < STEPS_SEEN && repeats < MOST_READINGS;) {
		const uint64_t now = clock_now_ns();

		repeats += now == last;
		seen += now != last;
		step = now != last ? least(step, now - last) : step;
		last = now;
	}
	/* One that never repeats itself is only slow to read. */
	if (repeats == 0 || step <= COARSE_STEP_NS || step == UINT64_MAX)
		return 0;

	/* Two digits, so that runs agree on it. */
	uint64_t unit = 1;

	while (step / unit >= 100)
		unit *= 10;
	return (step + unit / 2) / unit * unit;
}

uint64_t find_sleep_tick_ns(void)
{
	uint64_t shortest = UINT64_MAX;

	clock_sleep_until(clock_now_ns() + NS_PER_US); /* to start at a tick */
	for (int trial = 0; trial < TRIALS; trial++) {
		const uint64_t before = clock_now_ns();

		clock_sleep_until(before + HANDOUT_NS);
		shortest = least(shortest, clock_now_ns() - before);
	}
	return shortest > COARSE_SLEEP_NS ? shortest : 0;
}

struct window window_for(uint64_t copies, uint64_t tick_ns, uint64_t lead_in_ns, uint64_t length_ns,
			 uint64_t tail_ns)
{
	struct window window = {.start = clock_now_ns() + (copies > 1 ? copies * HANDOUT_NS : 0)};

	/* Copies sleep until the start, and a sleep may end at the tick after the next. */
	window.open = window.start + (copies > 1 ? 2 * tick_ns : 0) + lead_in_ns;
	window.close = window.open + length_ns;
	window.stop = window.close + tail_ns;
	return window;
}
