#include "harness/harness.h"

#include "base/clock.h"
#include "base/number.h"
#include "base/platform/compiler.h"
#include "model/narrow_probe.h"

enum { WIDE_STEPS = 1000 };

/* No-ops run as fast as the core takes instructions in, which it does for each thread in turn.
 * Arithmetic would not do: on some cores its speed has several levels with no sibling at all. */
static FIXED_LAYOUT void wide(void)
{
	for (uintptr_t step = 0; step < WIDE_STEPS; step++)
		ROW_OF_NO_OPS();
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

struct probe probe_cpu(struct pacer *pacer)
{
	const double wide_ns = best_time_ns(wide);
	const double narrow_ns = best_time_ns(narrow_probe);

	pacer->probes_ns += 2 * (wide_ns + narrow_ns);
	return (struct probe){wide_ns, narrow_ns};
}
