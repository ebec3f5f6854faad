#include "measure/schedule/internal.h"

#include "base/base.h"
#include "base/clock.h"
#include "base/number.h"
#include "base/signals.h"
#include "base/text.h"
#include "model/run/run.h"
#include "stats/random.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* A plan is long enough to make talking to the agent rare, and short enough that little is lost
 * with it. */
#define PLAN_NS NS_PER_SECOND

static size_t test_count(const struct rounds *rounds)
{
	return rounds->sides[0].catalog.count;
}

static void add_copy_count(struct rounds *rounds, uint64_t copies)
{
	copies = least(copies, RUN_MAX_COPIES);
	for (size_t i = 0; i < rounds->section_count; i++)
		if (rounds->copy_counts[i] == copies)
			return;
	*APPEND(rounds->copy_counts, rounds->section_count) = copies;
}

struct rounds rounds_begin(struct side *sides, size_t side_count)
{
	const struct settings *const settings = sides[0].settings;
	struct rounds rounds = {
		.sides = sides,
		.side_count = side_count,
		.turns = allocate(sides[0].catalog.count, sizeof *rounds.turns),
		.cpus = least(sides[0].cpus, sides[side_count - 1].cpus),

		.random = settings->seed,
	};

	/* The larger, so that the loss of a CPU on one side shows. */
	const uint64_t most_cpus = greatest(sides[0].cpus, sides[side_count - 1].cpus);

	for (size_t i = 0; i < settings->copy_count_count; i++) {
		const struct copy_count *const count = &settings->copy_counts[i];
		const uint64_t copies = count->number * (count->per_cpu ? most_cpus : 1);

		for (uint64_t fewer = 1; count->doubling && fewer < copies; fewer *= 2)
			add_copy_count(&rounds, fewer);
		add_copy_count(&rounds, copies);
	}
	if (rounds.section_count == 0) {
		add_copy_count(&rounds, 1);
		if (sides[0].catalog.count > 1 || !sides[0].tests[0].is_command)
			add_copy_count(&rounds, most_cpus);
	}
	progress_begin(settings->quiet, !sides[0].file.framed);
	return rounds;
}

bool rounds_end(struct rounds *rounds)
{
	const bool finished = rounds->section == rounds->section_count;
	bool succeeded = true;

	progress_clear();
	for (size_t i = 0; i < rounds->side_count; i++) {
		struct side *const side = &rounds->sides[i];

		side->at_fault |=
			side->link->failure != NULL && !interrupted() && !side->link->not_its_fault;
		if (!finished && !side->file_failed)
			link_fail(side->link, text_copy("the other side stopped"));
		succeeded &= plan_close_file(side);
	}
	free(rounds->turns);
	free(rounds->copy_counts);
	return succeeded;
}

struct shape_input rounds_shape_input(const struct rounds *rounds, size_t test, uint64_t copies)
{
	const struct side *const first = &rounds->sides[0];
	const struct side *const last = &rounds->sides[rounds->side_count - 1];

	return (struct shape_input){
		.sample_ns = first->tests[test].pace.sample_ns,
		.slice_ns = first->settings->slice_ns,
		.own_slice_ns = first->tests[test].own_slice_ns,
		.is_close = rounds->is_close,
		.copies = copies,
		.cpus = rounds->cpus,
		.unsliced = first->tests[test].unsliced,
		.one_process = first->tests[test].one_process,
		.wakes_other_cpu =
			first->tests[test].wakes_other_cpu && last->tests[test].wakes_other_cpu,
		.fewest_loops = first->tests[test].is_latency
					? (uint64_t)2 * FEWEST_EVENTS_FOR_P99 / copies
					: 0,
		.one_loop = first->tests[test].runs_whole,
		.loop_ns = greatest(first->tests[test].now.loop_ns, last->tests[test].now.loop_ns),
	};
}

bool rounds_is_running(const struct rounds *rounds, size_t test)
{
	for (size_t i = 0; i < rounds->side_count; i++)
		if (rounds->sides[i].tests[test].now.failed)
			return false;
	return !rounds->turns[test].retired;
}

uint64_t rounds_needed(const struct rounds *rounds)
{
	uint64_t most = 0;

	for (size_t i = 0; i < test_count(rounds); i++)
		most = greatest(most, rounds->sides[0].tests[i].pace.samples);
	return most;
}

void rounds_match_sides(struct rounds *rounds)
{
	struct side *const old = &rounds->sides[0];
	struct side *const new = &rounds->sides[rounds->side_count - 1];

	for (size_t i = 0; i < test_count(rounds); i++) {
		new->at_fault |= new->tests[i].now.skipped && !old->tests[i].now.failed;
		plan_abandon(old, &old->tests[i], &new->tests[i], false);
		plan_abandon(new, &new->tests[i], &old->tests[i], true);
	}
}

static uint64_t time_left_ns(const struct rounds *rounds)
{
	uint64_t left_ns = 0;

	for (size_t i = 0; i < test_count(rounds); i++) {
		const struct test_turns *const turns = &rounds->turns[i];
		const uint64_t samples = rounds->sides[0].tests[i].pace.samples;
		const uint64_t later_rounds = samples - least(samples, rounds->round);

		if (rounds_is_running(rounds, i))
			left_ns += shape_turn_ns(&turns->shape) *
				   (turns->slices_left + later_rounds * turns->shape.slices);
		for (size_t later = rounds->section + 1; later < rounds->section_count; later++) {
			const struct shape_input input =
				rounds_shape_input(rounds, i, rounds->copy_counts[later]);
			const struct shape shape = shape_for(&input);

			if (!rounds_sits_out(rounds->sides, i, input.copies))
				left_ns += shape_turn_ns(&shape) * shape.slices * samples;
		}
	}
	left_ns *= rounds->side_count;
	/* Each later boot is as long as this one. */
	return left_ns +
	       (rounds->sides[0].boots - least(rounds->sides[0].boot, rounds->sides[0].boots)) *
		       (rounds->done_ns + left_ns);
}

void rounds_show_progress(const struct rounds *rounds)
{
	const struct side *const side = &rounds->sides[0];
	const uint64_t samples = rounds_needed(rounds);
	char boot[56] = "";
	char stage[160];

	if (side->boots > 1)
		snprintf(boot, sizeof boot, " in boot %" PRIu64 " of %" PRIu64, side->boot,
			 side->boots);
	snprintf(stage, sizeof stage, "%" PRIu64 " %s, sample %" PRIu64 " of %s%" PRIu64 "%s",
		 side->copies, copies_word(side->copies), rounds->round,
		 rounds->deadline > clock_now_ns() ? "at least " : "", samples, boot);
	progress_show(stage, rounds->done_ns, time_left_ns(rounds),
		      rounds->deadline - least(rounds->deadline, clock_now_ns()));
}

void rounds_deal(struct rounds *rounds)
{
	for (size_t i = 0; i < test_count(rounds); i++) {
		struct test_turns *const turns = &rounds->turns[i];

		turns->slices_left = turns->shape.slices;
		turns->ns_left = turns->shape.slices * turns->shape.slice_ns;
	}
}

/* Drawing by the slices that each test has left is a shuffle of all of them, in no memory. */
bool rounds_draw(struct rounds *rounds, size_t *test)
{
	uint64_t total = 0;

	for (size_t i = 0; i < test_count(rounds); i++) {
		if (!rounds_is_running(rounds, i))
			rounds->turns[i].slices_left = 0;
		total += rounds->turns[i].slices_left;
	}
	if (total == 0)
		return false;

	uint64_t ticket = random_below(&rounds->random, total);

	for (*test = 0; ticket >= rounds->turns[*test].slices_left; ++*test)
		ticket -= rounds->turns[*test].slices_left;
	return true;
}

/* Within a quarter of an even share of what is left, so that the sample's length is exact. */
static uint64_t draw_length(struct rounds *rounds, struct test_turns *turns)
{
	const uint64_t even_ns = turns->ns_left / turns->slices_left;
	const uint64_t length_ns =
		turns->slices_left == 1
			? even_ns
			: even_ns - even_ns / 4 + random_below(&rounds->random, even_ns / 2 + 1);

	turns->ns_left -= length_ns;
	return length_ns;
}

void rounds_plan_turn(struct rounds *rounds, struct side *side, size_t test, int64_t cpu)
{
	struct test_turns *const turns = &rounds->turns[test];
	const bool first = turns->slices_left == turns->shape.slices;
	struct shape shape = turns->shape;

	if (rounds->uneven && !side->tests[test].unsliced && shape.joined == 1)
		shape.slice_ns = draw_length(rounds, turns);
	if (first)
		plan_start(side, &side->tests[test]);
	if (turns->slices_left % shape.joined == shape.joined / 2)
		plan_slice(side, &side->tests[test], &shape, first, cpu);
	if (shape.joined > 1)
		plan_pinned_slice(side, &side->tests[test], &shape);
	if (turns->slices_left == 1)
		plan_finish(side, &side->tests[test]);
	rounds->done_ns += shape_turn_ns(&turns->shape);
}

bool rounds_take_over(struct side *side)
{
	char *const failure = side_enter(side);

	if (failure != NULL)
		link_fail(side->link, failure);
	return failure == NULL;
}

/* Equal slices can fall in step with something periodic, which then hides in their lead-ins. A
 * shuffle of unlike ones cannot. */
static bool would_keep_a_beat(const struct rounds *rounds)
{
	uint64_t seen_ns = 0;

	for (size_t i = 0; i < test_count(rounds); i++) {
		if (rounds->sides[0].tests[i].unsliced)
			continue;
		if (seen_ns != 0 && rounds->turns[i].shape.slice_ns != seen_ns)
			return false;
		seen_ns = rounds->turns[i].shape.slice_ns;
	}
	return rounds->sides[0].settings->slice_ns == 0;
}

bool rounds_run_alone(struct rounds *rounds, struct side *side)
{
	if (!rounds_take_over(side))
		return false;
	rounds->uneven = would_keep_a_beat(rounds);
	rounds_deal(rounds);
	for (;;) {
		const uint64_t before_ns = rounds->done_ns;
		size_t test = 0;

		rounds_show_progress(rounds);
		while (rounds->done_ns - before_ns < PLAN_NS && rounds_draw(rounds, &test)) {
			rounds_plan_turn(rounds, side, test, -1);
			rounds->turns[test].slices_left--;
		}
		if (rounds->done_ns == before_ns)
			return true;
		if (!plan_carry_out(side, rounds->done_ns - before_ns))
			return false;
	}
}
