#include "measure/schedule/internal.h"

#include "base/number.h"
#include "stats/order.h"

#include <stdio.h>
#include <string.h>

/* Where the sides seem to differ, a test gets so many samples at least, and so much more effort. */
enum { CONFIRMING_SAMPLES = 5, DIFFERENCE_FACTOR = 4 };

enum { MOST_ROUNDS = 2 };

/* By what is counted. */
static const struct effort {
	/* A test's counted_loops are some ten million instructions' worth. A sample has this part
	 * of them, for all its copies together. */
	uint64_t divisor;
	/* A test gets no further sample once it has had either of these. */
	uint64_t most_samples;
	double most_instructions;
} EFFORTS[METRICS] = {
	[METRIC_INSTRUCTIONS] = {4, 10, 4e7},
	[METRIC_TRANSFERS] = {16, 6, 2e7},
	[METRIC_CROSSINGS] = {1, 6, 6e7},
};

/* Roughly what a sample of one test takes. */
#define SAMPLE_NS (200 * NS_PER_MS)

static void plan_counted_slice(struct side *side, const struct side_test *test)
{
	struct writer *const request = plan_request(side, "slice", test);
	const bool takes_turns =
		test->mode->fills_cpus && !test->mode->is_unpinned && !test->runs_whole;
	/* What tasks share as they switch goes by the clock, and needs longer to even out. */
	const uint64_t divisor = EFFORTS[takes_turns && !test->one_process ? METRIC_INSTRUCTIONS
									   : test->mode->metric]
					 .divisor;
	const uint64_t rounds =
		takes_turns && test->counted_loops >= divisor * side->copies ? MOST_ROUNDS : 1;

	writer_text(request, "unit", METRIC_TABLE[test->mode->metric].name);
	writer_whole(request, "loops",
		     1 + (test->counted_loops - 1) / (divisor * side->copies * rounds));
	if (takes_turns)
		writer_whole(request, "rounds", rounds);
	writer_end(request);
}

/* The mean is NAN for a metric that the test lacks. */
static struct moments costs_of(const struct side_test *test, enum metric metric)
{
	double costs[MOST_COUNTED_SAMPLES];

	memcpy(costs, test->costs[metric], sizeof costs);
	return trimmed_moments(costs, (size_t)least(test->now.samples, MOST_COUNTED_SAMPLES));
}

/* Whether two sides that vary as this one does would have an interval that nearly fills the margin.
 */
static bool is_unsteady(const struct moments *costs, double margin_percent, bool is_among_many)
{
	const double df = (double)costs->count - 1;
	/* Student's factor, for one row among hundreds or by itself. */
	const double factor = is_among_many ? 4.3 + 45 / (df * df) : 2 + 1.6 / df;
	const double room = costs->mean * margin_percent / 100 / 2;

	return factor * factor * 2 * costs->squares / df / (double)costs->count > room * room;
}

static bool seem_to_differ(const struct moments *costs, const struct moments *others,
			   double percent)
{
	const double least_change = costs->mean * percent / 100;

	return costs->mean - others->mean > least_change ||
	       others->mean - costs->mean > least_change;
}

/* Another program's first run may pay for what the kernel does only once. It takes five samples to
 * set one aside. */
static bool may_go_on(const struct side_test *test, double most_instructions)
{
	return test->instructions < most_instructions ||
	       (test->runs_whole && test->now.samples < CONFIRMING_SAMPLES);
}

/* Three samples can agree by chance on one of two states, and the other side's on the other. */
static bool wants_more(const struct side_test *test, const struct side_test *other,
		       enum metric metric)
{
	const struct effort *const effort = &EFFORTS[test->mode->metric];
	const struct moments costs = costs_of(test, metric);
	const struct moments others = costs_of(other, metric);
	const double resolution = METRIC_TABLE[test->mode->metric].resolution_percent;
	const double narrowest = resolution > 0 ? resolution : test->margin_percent;

	if (seem_to_differ(&costs, &others, narrowest))
		return may_go_on(test, DIFFERENCE_FACTOR * effort->most_instructions) &&
		       (test->now.samples < CONFIRMING_SAMPLES ||
			is_unsteady(&costs, 100 * (costs.mean - others.mean) / costs.mean, true));
	return test->now.samples < effort->most_samples &&
	       may_go_on(test, effort->most_instructions) &&
	       is_unsteady(&costs, test->margin_percent, test->mode->metric == METRIC_INSTRUCTIONS);
}

/* `other` is the same test on the other side, or on this one if there is none. */
static bool is_due(const struct side *side, const struct side_test *test,
		   const struct side_test *other)
{
	if (test->mode != side->mode || test->now.failed)
		return false;
	if (test->now.samples < test->pace.samples)
		return true;
	if (side->settings->samples > 0 || test->now.samples >= MOST_COUNTED_SAMPLES)
		return false;
	for (enum metric metric = EVENTS; metric < METRIC_ALL_WORK; metric++)
		if (wants_more(test, other->now.samples > 0 ? other : test, metric))
			return true;
	return false;
}

/* Gives the number of its samples. */
static size_t plan_round(struct side *side, const struct side *other)
{
	size_t planned = 0;

	for (struct side_test *test = side->tests; test < side->tests + side->catalog.count;
	     test++) {
		if (!is_due(side, test, &other->tests[test - side->tests]))
			continue;
		plan_start(side, test);
		plan_counted_slice(side, test);
		plan_finish(side, test);
		planned++;
	}
	return planned;
}

static bool carry_out_together(struct side *sides, size_t side_count)
{
	bool going = true;

	for (size_t i = 0; i < side_count; i++)
		plan_send(&sides[i], 0);
	for (size_t i = 0; i < side_count; i++)
		going &= plan_collect(&sides[i]);
	return going;
}

static void begin_mode(struct side *side, const struct count_mode *mode)
{
	const uint64_t copies = mode->fills_cpus ? side->target->guest.cpus : 1;

	if (copies != side->copies)
		plan_begin_section(side, copies);
	side->mode = mode;
	for (size_t i = 0; i < side->catalog.count; i++)
		if (side->tests[i].mode == mode)
			plan_excuse(side, &side->tests[i]);
}

static bool count_mode(struct side *sides, size_t side_count, const struct count_mode *mode)
{
	for (size_t i = 0; i < side_count; i++)
		begin_mode(&sides[i], mode);

	bool going = carry_out_together(sides, side_count);

	for (size_t planned = 1; going && planned > 0;) {
		planned = 0;
		for (size_t i = 0; i < side_count; i++)
			planned += plan_round(&sides[i], &sides[side_count - 1 - i]);
		going = planned == 0 || carry_out_together(sides, side_count);
	}
	for (size_t i = 0; i < side_count; i++)
		going &= code_write_trees(&sides[i]);
	return going;
}

/* False if no test has that mode. */
static bool announce(const struct side *side, const struct count_mode *mode)
{
	uint64_t done_ns = 0;
	uint64_t left_ns = 0;
	bool has_begun = false;
	char stage[48];

	/* The tests stand in the order of their modes. */
	for (size_t i = 0; i < side->catalog.count; i++) {
		has_begun |= side->tests[i].mode == mode;
		*(has_begun ? &left_ns : &done_ns) += SAMPLE_NS * side->tests[i].pace.samples;
	}
	snprintf(stage, sizeof stage, "counting in the mode %s", mode->name);
	if (has_begun && !kind_has_one_mode(side->target->guest.count))
		progress_show(stage, done_ns, left_ns, 0);
	return has_begun;
}

bool count_run(struct side *sides, size_t side_count)
{
	struct rounds rounds = rounds_begin(sides, side_count);
	bool going = true;

	for (const struct count_mode *const *mode = sides[0].target->guest.count->modes;
	     going && *mode != NULL; mode++)
		going = !announce(&sides[0], *mode) || count_mode(sides, side_count, *mode);
	if (going)
		rounds.section = rounds.section_count;
	return rounds_end(&rounds);
}
