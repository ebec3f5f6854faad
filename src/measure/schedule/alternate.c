#include "measure/schedule/schedule.h"

#include "base/base.h"
#include "base/clock.h"
#include "base/number.h"
#include "base/text.h"
#include "measure/schedule/internal.h"
#include "stats/interval.h"
#include "stats/random.h"

#include <stdlib.h>

static bool is_switched(const struct side sides[2])
{
	return sides[0].target->kind->enter != NULL;
}

/* Then the halves of a pair lie milliseconds apart whatever their length. */
static bool is_slow_to_reach(const struct side sides[2])
{
	return sides[0].target->kind->is_far || sides[1].target->kind->is_far;
}

static bool share_a_machine(const struct side sides[2])
{
	if (sides[0].boot_id != NULL && sides[1].boot_id != NULL)
		return text_equal(sides[0].boot_id, sides[1].boot_id);
	return !is_slow_to_reach(sides);
}

bool alternate_pair(struct side sides[2], const struct alternation *alternation,
		    struct error *error)
{
	const uint64_t id = random_fresh() | 1;

	for (size_t i = 0; i < greatest(sides[0].catalog.count, sides[1].catalog.count); i++)
		if (i >= least(sides[0].catalog.count, sides[1].catalog.count) ||
		    !text_equal(sides[0].tests[i].name, sides[1].tests[i].name) ||
		    sides[0].tests[i].version != sides[1].tests[i].version)
			return FAIL(error,
				    "the two sides do not have the same tests in the same workload "
				    "versions (build both from one version of kindex)");
	for (size_t side = 0; side < 2; side++) {
		writer_begin(&sides[side].file, "pair");
		writer_whole(&sides[side].file, "id", id);
		writer_whole(&sides[side].file, "side", side);
		writer_whole(&sides[side].file, "shared", share_a_machine(sides));
		writer_real(&sides[side].file, "margin", alternation->margin_percent);
		writer_end(&sides[side].file);
	}
	return true;
}

/* The second half starts on the CPU where the first ended, since CPUs are disturbed separately. */
static bool run_pair(struct rounds *rounds, size_t test)
{
	const size_t leader = (size_t)random_below(&rounds->random, 2);
	int64_t cpu = -1;

	for (size_t half = 0; half < 2; half++) {
		struct side *const side = &rounds->sides[leader ^ half];

		rounds_plan_turn(rounds, side, test, cpu);
		if (!plan_exchange(side, shape_turn_ns(&rounds->turns[test].shape)))
			return false;
		cpu = is_slow_to_reach(rounds->sides) ? -1 : side->tests[test].now.cpu;
	}
	rounds->turns[test].slices_left--;
	return true;
}

static bool run_paired_round(struct rounds *rounds)
{
	size_t test = 0;

	rounds_deal(rounds);
	rounds_show_progress(rounds);
	while (rounds_draw(rounds, &test))
		if (!run_pair(rounds, test))
			return false;
	return true;
}

/* A block is one side's whole round. */
static bool run_switched_round(struct rounds *rounds)
{
	const size_t leader = (size_t)random_below(&rounds->random, 2);

	return rounds_run_alone(rounds, &rounds->sides[leader]) &&
	       rounds_run_alone(rounds, &rounds->sides[leader ^ 1]);
}

static bool close_round(struct rounds *rounds)
{
	rounds_match_sides(rounds);
	return plan_carry_out(&rounds->sides[0], 0) && plan_carry_out(&rounds->sides[1], 0);
}

static bool is_due(const struct rounds *rounds, size_t test)
{
	return rounds_is_running(rounds, test) &&
	       is_look(rounds->round, rounds->sides[0].tests[test].pace.samples);
}

/* Retires the tests that are due for a look and need no more samples. Gives whether to go on. */
static bool look(struct rounds *rounds, const struct alternation *alternation)
{
	const size_t count = rounds->sides[0].catalog.count;
	bool *const is_open = allocate(count, sizeof *is_open);
	bool any_due = false;
	bool any_running = false;

	for (size_t i = 0; i < count; i++)
		any_due |= is_due(rounds, i);

	const bool is_worth_more =
		!any_due ||
		alternation->judge(alternation->context, rounds->sides,
				   rounds->section_count - rounds->section - 1, is_open);

	for (size_t i = 0; i < count; i++) {
		rounds->turns[i].retired |= is_due(rounds, i) && !is_open[i];
		any_running |= rounds_is_running(rounds, i);
	}
	free(is_open);
	return any_running && (is_worth_more || rounds->round < rounds_needed(rounds));
}

static bool measure_section(struct rounds *rounds, const struct alternation *alternation,
			    uint64_t deadline)
{
	bool going = pilot_open_section(rounds);

	for (rounds->round = 1; going; rounds->round++) {
		const uint64_t began = clock_now_ns();

		going = (is_switched(rounds->sides) ? run_switched_round(rounds)
						    : run_paired_round(rounds)) &&
			close_round(rounds);

		const uint64_t now = clock_now_ns();

		if (!going || !look(rounds, alternation))
			break;
		if (rounds->round >= rounds_needed(rounds) && now + (now - began) > deadline)
			break;
	}

	return going;
}

static bool alternate_run(struct side sides[2], const struct alternation *alternation)
{
	struct rounds rounds = rounds_begin(sides, 2);

	rounds.deadline = clock_now_ns() + alternation->max_time_ns;
	rounds.is_close = !is_switched(sides) && !is_slow_to_reach(sides);
	for (; rounds.section < rounds.section_count; rounds.section++) {
		/* The copy counts that are left share the time that is left. */
		const uint64_t now = least(clock_now_ns(), rounds.deadline);
		const uint64_t share =
			(rounds.deadline - now) / (rounds.section_count - rounds.section);

		if (!measure_section(&rounds, alternation, now + share))
			break;
	}
	return rounds_end(&rounds);
}

bool schedule_run(struct side *sides, size_t count, const struct alternation *alternation)
{
	if (sides[0].target->guest.count != NULL)
		return count_run(sides, count);
	return count == 1 ? schedule_alone(sides) : alternate_run(sides, alternation);
}
