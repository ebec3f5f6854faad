#include "measure/schedule/internal.h"

static void write_trees(struct side *side)
{
	for (size_t i = 0; i < side->catalog.count; i++)
		if (side->tests[i].tree.slices > 0)
			call_tree_write(&side->tests[i].tree, side->tests[i].name, &side->file);
}

static void plan_round(struct side *side)
{
	for (size_t i = 0; i < side->catalog.count; i++) {
		if (side->tests[i].now.failed)
			continue;
		plan_start(side, &side->tests[i]);
		plan_counted_slice(side, &side->tests[i]);
		plan_finish(side, &side->tests[i]);
	}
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

bool count_run(struct side *sides, size_t side_count)
{
	struct rounds rounds = rounds_begin(sides, side_count);

	for (size_t i = 0; i < side_count; i++) {
		plan_begin_section(&sides[i], sides[i].target->guest.count->guest.cpus);
		for (size_t test = 0; test < sides[i].catalog.count; test++)
			plan_excuse(&sides[i], &sides[i].tests[test]);
	}

	bool going = carry_out_together(sides, side_count);

	for (uint64_t round = 0; going && round < rounds_needed(&rounds); round++) {
		for (size_t i = 0; i < side_count; i++)
			plan_round(&sides[i]);
		going = carry_out_together(sides, side_count);
	}
	for (size_t i = 0; i < side_count; i++)
		write_trees(&sides[i]);
	if (going)
		rounds.section = rounds.section_count;
	return rounds_end(&rounds);
}
