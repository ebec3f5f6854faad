#include "measure/schedule/schedule.h"

#include "measure/schedule/internal.h"

static bool measure_section(struct rounds *rounds, struct side *side)
{
	if (!pilot_open_section(rounds))
		return false;
	for (rounds->round = 1; rounds->round <= rounds_needed(rounds); rounds->round++) {
		for (size_t i = 0; i < side->catalog.count; i++)
			rounds->turns[i].retired = rounds->round > side->tests[i].pace.samples;
		if (!rounds_run_alone(rounds, side))
			return false;
	}
	return true;
}

bool schedule_alone(struct side *side)
{
	struct rounds rounds = rounds_begin(side, 1);

	while (rounds.section < rounds.section_count && measure_section(&rounds, side))
		rounds.section++;
	return rounds_end(&rounds);
}
