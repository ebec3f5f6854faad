#include "harness/probe.h"

#include "base/clock.h"
#include "base/number.h"
#include "platform/compiler.h"

enum { WIDE_STEPS = 5000, NARROW_STEPS = 3000 };

/* Eight independent chains fill the core, so a busy sibling thread slows them. */
static FIXED_LAYOUT void wide(void)
{
	uintptr_t lanes[8] = {1, 2, 3, 4, 5, 6, 7, 8};

	for (uintptr_t step = 0; step < WIDE_STEPS; step++) {
		KEEP(lanes[0], lanes[0] + step);
		KEEP(lanes[1], lanes[1] ^ step);
		KEEP(lanes[2], lanes[2] + step);
		KEEP(lanes[3], lanes[3] ^ step);
		KEEP(lanes[4], lanes[4] + step);
		KEEP(lanes[5], lanes[5] ^ step);
		KEEP(lanes[6], lanes[6] + step);
		KEEP(lanes[7], lanes[7] ^ step);
	}
}

/* One chain of multiplies leaves the core mostly idle, so it sees only the clock frequency. */
static FIXED_LAYOUT void narrow(void)
{
	uintptr_t product = 3;

	for (uintptr_t step = 0; step < NARROW_STEPS; step++)
		KEEP(product, product * product);
}

/* The better of two leaves out interrupts: they are the kernel's doing, not a disturbance. */
static double best_time_ns(void (*loop)(void))
{
	const uint64_t start = clock_now_ns();

	loop();

	const uint64_t middle = clock_now_ns();

	loop();
	return (double)least(middle - start, clock_now_ns() - middle);
}

struct probe probe_cpu(void)
{
	const double wide_ns = best_time_ns(wide);

	return (struct probe){wide_ns, best_time_ns(narrow)};
}
