/* What the harness adds to a loop: the same body under the pacer and in one bare call, in
 * alternation in one process. It is linked with the syscall test. */
#include "base/clock.h"
#include "base/number.h"
#include "harness/harness.h"
#include "stats/moments.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { PAIRS = 2000 };

#define TURN_NS (2 * NS_PER_MS)

static double bare_ns_per_loop(loop_body *body, uint64_t loops)
{
	const uint64_t began = clock_now_ns();

	body(loops);
	return (double)(clock_now_ns() - began) / (double)loops;
}

static void measure(const char *name, loop_body *body)
{
	struct pacer pacer = pacer_for(body, 0);
	struct moments logarithms = {0};
	const uint64_t loops = (uint64_t)pacer_run_alone(&pacer, TURN_NS, TURN_NS).loops;

	for (int pair = 0; pair < PAIRS; pair++) {
		const double before = pair % 2 == 0 ? bare_ns_per_loop(body, loops) : 0;
		const struct tally paced = pacer_run_alone(&pacer, 0, TURN_NS);
		const double bare = pair % 2 == 0 ? before : bare_ns_per_loop(body, loops);

		moments_add(&logarithms, log((double)paced.ns / paced.loops / bare));
	}
	printf("harness overhead, syscall %-6s %+.2f%% +- %.2f%%\n", name, 100 * logarithms.mean,
	       196 * moments_deviation(&logarithms) / sqrt(PAIRS));
}

int main(void)
{
	LOOP.set_up();
	measure("mix", LOOP.run);
	for (const struct loop_variant *variant = LOOP.variants; variant->name != NULL; variant++)
		if (strcmp(variant->name, "getpid") == 0)
			measure(variant->name, variant->run);
	return 0;
}
