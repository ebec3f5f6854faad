#include "measure/schedule/internal.h"

static bool run_pilot(const struct rounds *rounds, struct side *side)
{
	uint64_t planned_ns = 0;

	plan_begin_section(side, rounds->copy_counts[rounds->section]);
	/* An empty plan records the machine's state, and brings the file up to date. */
	if (!rounds_take_over(side) || !plan_carry_out(side, 0))
		return false;
	side->piloting = true;
	for (size_t i = 0; i < rounds->sides[0].catalog.count; i++) {
		const struct shape_input input = rounds_shape_input(rounds, i, side->copies);
		const struct shape shape = shape_of_pilot(&input);

		side->tests[i].now = (struct tracking){0};
		if (plan_excuse(side, &side->tests[i]))
			continue;
		/* UnixBench's programs know their length, and need no warm-up. */
		if (side->tests[i].runs_whole && !side->tests[i].is_command) {
			side->tests[i].now.loop_ns = side->tests[i].own_slice_ns;
			continue;
		}
		plan_start(side, &side->tests[i]);
		plan_slice(side, &side->tests[i], &shape, true, -1);
		plan_finish(side, &side->tests[i]);
		planned_ns += shape_turn_ns(&shape);
	}

	const bool going = plan_carry_out(side, planned_ns);

	side->piloting = false;
	return going;
}

static bool record_shapes(const struct rounds *rounds, struct side *side)
{
	for (size_t i = 0; i < rounds->sides[0].catalog.count; i++) {
		const struct shape *const shape = &rounds->turns[i].shape;

		writer_begin(&side->file, "shape");
		writer_text(&side->file, "test", side->tests[i].name);
		writer_whole(&side->file, "slices", shape->slices / shape->joined);
		writer_whole(&side->file, "slice_ns", shape->slice_ns * shape->joined);
		writer_whole(&side->file, "lead_in_ns", shape->lead_in_ns);
		writer_whole(&side->file, "tail_ns", shape->tail_ns);
		writer_whole(&side->file, "stretched", shape->stretched);
		writer_end(&side->file);
	}
	return plan_carry_out(side, 0);
}

bool pilot_open_section(struct rounds *rounds)
{
	for (size_t i = 0; i < rounds->side_count; i++)
		if (!run_pilot(rounds, &rounds->sides[i]))
			return false;
	rounds_match_sides(rounds);
	for (size_t i = 0; i < rounds->sides[0].catalog.count; i++) {
		const struct shape_input input =
			rounds_shape_input(rounds, i, rounds->sides[0].copies);

		rounds->turns[i] = (struct test_turns){.shape = shape_for(&input)};
	}
	for (size_t i = 0; i < rounds->side_count; i++)
		if (!record_shapes(rounds, &rounds->sides[i]))
			return false;
	return true;
}
