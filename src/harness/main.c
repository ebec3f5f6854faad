/* The main() of every test program: a fixed-duration loop, or one copy under the agent. */
#include "base/io.h"
#include "base/number.h"
#include "base/platform/platform.h"
#include "base/signals.h"
#include "harness/harness.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double SHORTEST_SECONDS = 1e-6;
static const double LONGEST_SECONDS = 1e9;

static int print_usage(const char *program)
{
	const struct loop_variant *variant = LOOP.variants;

	fprintf(stderr, "usage: %s SECONDS", program);
	for (; variant != NULL && variant->name != NULL; variant++)
		fprintf(stderr, "%s%s", variant == LOOP.variants ? " [" : "|", variant->name);
	fprintf(stderr, "%s\n%s\n", variant != NULL ? "]" : "", test_summary());
	return 2;
}

static loop_body *body_named(const char *name)
{
	const struct loop_variant *variant = LOOP.variants;

	for (; variant != NULL && variant->name != NULL; variant++)
		if (strcmp(variant->name, name) == 0)
			return variant->run;
	return NULL;
}

static int run_unbroken(loop_body *body, double seconds)
{
	struct pacer pacer = pacer_for(body, LOOP.batch_us);

	platform_close_inherited();
	set_up_test();

	const uint64_t took_ns =
		pacer_run_alone(&pacer, 0, (uint64_t)(seconds * (double)NS_PER_SECOND)).ns;

	if (LOOP.tear_down != NULL)
		LOOP.tear_down();
	/* For `profile`: a set-up that fills memory would swamp the loops. */
	if (getenv(WINDOW_VARIABLE) != NULL)
		fprintf(stderr,
			"window from_ns=%" PRIu64 " to_ns=%" PRIu64 " version=%" PRIu32 "\n",
			pacer.now - took_ns, pacer.now, test_version());
	return fprintf(stderr, "COUNT|%" PRIu64 "|1|lps\n", pacer.loops_made) < 0 ? 2 : 0;
}

int main(int count, char **words)
{
	const bool serving = count == 2 && strcmp(words[1], SERVE_OPTION) == 0;
	loop_body *const body = count == 2 ? LOOP.run : count == 3 ? body_named(words[2]) : NULL;
	double seconds = 0;

	occupy_standard_descriptors();
	signals_normalise();
	support_begin(words[0], serving);
	if (serving) {
		if (LOOP.serve_threads != NULL && getenv(THREADS_VARIABLE) != NULL)
			LOOP.serve_threads();
		else
			serve_agent(STDIN_FILENO, set_up_test, 1);
		return 0;
	}
	if (body == NULL || !parse_real(words[1], &seconds) || seconds < SHORTEST_SECONDS ||
	    seconds > LONGEST_SECONDS)
		return print_usage(words[0]);
	return run_unbroken(body, seconds);
}
