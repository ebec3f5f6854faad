#include "schedule/schedule.h"

#include "base/base.h"
#include "base/number.h"
#include "run/format.h"
#include "schedule/plan.h"
#include "schedule/progress.h"
#include "stats/random.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* A plan is long enough to make talking to the agent rare, and short enough that little is lost
 * with it. */
#define PLAN_NS NS_PER_SECOND

struct turn_taker {
	struct shape shape;
	uint64_t slices_left; /* in this round */
};

struct schedule {
	struct side *side;
	struct turn_taker *takers; /* one for each test */
	uint64_t *copy_counts;
	size_t section_count;
	size_t section;
	uint64_t round;
	uint64_t random;
	uint64_t done_ns;
};

static void add_copy_count(struct schedule *schedule, uint64_t copies)
{
	copies = least(copies, RUN_MAX_COPIES);
	for (size_t i = 0; i < schedule->section_count; i++)
		if (schedule->copy_counts[i] == copies)
			return;
	*APPEND(schedule->copy_counts, schedule->section_count) = copies;
}

static void list_copy_counts(struct schedule *schedule)
{
	const struct side *const side = schedule->side;

	for (size_t i = 0; i < side->settings->copy_count_count; i++) {
		const struct copy_count *const count = &side->settings->copy_counts[i];

		add_copy_count(schedule, count->number * (count->per_cpu ? side->cpus : 1));
	}
	if (schedule->section_count == 0) {
		add_copy_count(schedule, 1);
		add_copy_count(schedule, side->cpus);
	}
}

static struct demand demand_of(const struct side *side, const struct side_test *test,
			       uint64_t copies)
{
	return (struct demand){
		.sample_ns = side->settings->sample_ns,
		.slice_ns = side->settings->slice_ns,
		.own_slice_ns = test->own_slice_ns,
		.copies = copies,
		.cpus = side->cpus,
		.loop_ns = test->now.loop_ns,
	};
}

static uint64_t time_left_ns(const struct schedule *schedule)
{
	const struct side *const side = schedule->side;
	const uint64_t samples = side->settings->samples;
	uint64_t left_ns = 0;

	for (size_t i = 0; i < side->catalog.count; i++) {
		const struct turn_taker *const taker = &schedule->takers[i];

		if (!side->tests[i].now.failed)
			left_ns += shape_turn_ns(&taker->shape) *
				   (taker->slices_left +
				    (samples - schedule->round) * taker->shape.slices);
		for (size_t later = schedule->section + 1; later < schedule->section_count;
		     later++) {
			const struct demand demand =
				demand_of(side, &side->tests[i], schedule->copy_counts[later]);
			const struct shape shape = shape_for(&demand);

			left_ns += shape_turn_ns(&shape) * shape.slices * samples;
		}
	}
	return left_ns;
}

static void show_progress(const struct schedule *schedule)
{
	const struct side *const side = schedule->side;
	char stage[96];

	snprintf(stage, sizeof stage, "%" PRIu64 " %s, sample %" PRIu64 " of %" PRIu64,
		 side->copies, side->copies == 1 ? "copy" : "copies", schedule->round,
		 side->settings->samples);
	progress_show(stage, schedule->done_ns, time_left_ns(schedule));
}

/* Drawing by the slices that each test has left is a shuffle of all of them, in no memory. */
static bool draw_test(struct schedule *schedule, size_t *drawn)
{
	uint64_t total = 0;

	for (size_t i = 0; i < schedule->side->catalog.count; i++) {
		if (schedule->side->tests[i].now.failed)
			schedule->takers[i].slices_left = 0;
		total += schedule->takers[i].slices_left;
	}
	if (total == 0)
		return false;

	uint64_t ticket = random_below(&schedule->random, total);

	for (*drawn = 0; ticket >= schedule->takers[*drawn].slices_left; ++*drawn)
		ticket -= schedule->takers[*drawn].slices_left;
	return true;
}

/* Gives the planned time, which is 0 when the round is over. */
static uint64_t fill_plan(struct schedule *schedule)
{
	struct side *const side = schedule->side;
	uint64_t planned_ns = 0;
	size_t drawn = 0;

	while (planned_ns < PLAN_NS && draw_test(schedule, &drawn)) {
		struct turn_taker *const taker = &schedule->takers[drawn];
		const bool first = taker->slices_left == taker->shape.slices;

		if (first)
			plan_start(side, &side->tests[drawn]);
		plan_slice(side, &side->tests[drawn], &taker->shape, first);
		if (--taker->slices_left == 0)
			plan_finish(side, &side->tests[drawn]);
		planned_ns += shape_turn_ns(&taker->shape);
	}
	return planned_ns;
}

static bool run_round(struct schedule *schedule)
{
	for (size_t i = 0; i < schedule->side->catalog.count; i++)
		schedule->takers[i].slices_left = schedule->takers[i].shape.slices;
	for (;;) {
		show_progress(schedule);

		const uint64_t planned_ns = fill_plan(schedule);

		if (planned_ns == 0)
			return true;
		if (!plan_carry_out(schedule->side, planned_ns))
			return false;
		schedule->done_ns += planned_ns;
	}
}

static bool run_pilot(struct side *side)
{
	uint64_t planned_ns = 0;

	for (size_t i = 0; i < side->catalog.count; i++) {
		struct side_test *const test = &side->tests[i];
		const struct demand demand = demand_of(side, test, side->copies);
		const struct shape shape = shape_of_pilot(&demand);

		test->now = (struct tracking){0};
		plan_start(side, test);
		plan_slice(side, test, &shape, true);
		plan_finish(side, test);
		planned_ns += shape_turn_ns(&shape);
	}
	side->piloting = true;

	const bool going = plan_carry_out(side, planned_ns);

	side->piloting = false;
	return going;
}

static void settle_shapes(struct schedule *schedule)
{
	struct side *const side = schedule->side;

	for (size_t i = 0; i < side->catalog.count; i++) {
		const struct demand demand = demand_of(side, &side->tests[i], side->copies);
		const struct shape shape = shape_for(&demand);

		schedule->takers[i].shape = shape;
		writer_begin(&side->file, "shape");
		writer_text(&side->file, "test", side->tests[i].name);
		writer_whole(&side->file, "slices", shape.slices);
		writer_whole(&side->file, "slice_ns", shape.slice_ns);
		writer_whole(&side->file, "lead_in_ns", shape.lead_in_ns);
		writer_whole(&side->file, "tail_ns", shape.tail_ns);
		writer_whole(&side->file, "stretched", shape.stretched);
		writer_end(&side->file);
	}
}

static bool run_section(struct schedule *schedule)
{
	struct side *const side = schedule->side;

	side->copies = schedule->copy_counts[schedule->section];
	writer_begin(&side->file, "section");
	writer_whole(&side->file, "copies", side->copies);
	writer_end(&side->file);
	/* An empty plan records the machine's state, and brings the file up to date. */
	if (!plan_carry_out(side, 0) || !run_pilot(side))
		return false;
	settle_shapes(schedule);
	if (!plan_carry_out(side, 0))
		return false;
	for (schedule->round = 1; schedule->round <= side->settings->samples; schedule->round++)
		if (!run_round(schedule))
			return false;
	return true;
}

bool schedule_run(struct side *side)
{
	struct schedule schedule = {
		.side = side,
		.takers = allocate(side->catalog.count, sizeof *schedule.takers),
		.random = side->settings->seed,
	};

	list_copy_counts(&schedule);
	progress_begin(side->settings->quiet, !side->file.framed);
	while (schedule.section < schedule.section_count && run_section(&schedule))
		schedule.section++;
	progress_clear();
	free(schedule.takers);
	free(schedule.copy_counts);
	return plan_close_file(side);
}
