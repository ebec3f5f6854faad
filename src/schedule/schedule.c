#include "schedule/schedule.h"

#include "schedule/rounds.h"

static bool measure_section(struct rounds *rounds, struct side *side)
{
	if (!rounds_open_section(rounds))
		return false;
	for (rounds->round = 1; rounds->round <= side->settings->samples; rounds->round++)
		if (!rounds_run_alone(rounds, side))
			return false;
	return true;
}

bool schedule_run(struct side *side)
{
	struct rounds rounds = rounds_begin(side, 1);

	while (rounds.section < rounds.section_count && measure_section(&rounds, side))
		rounds.section++;
	return rounds_end(&rounds);
}
