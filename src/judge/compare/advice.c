#include "judge/compare/advice.h"

#include "base/text.h"
#include "model/derivations.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* An interval narrows with the root of the time spent. Half the margin leaves room for `same`,
 * and a change that lies near the margin needs at least the next look but one. */
static double time_to_settle(const struct comparison *comparison, const struct change *change)
{
	const struct run_set *const runs = &comparison->sides[OLD];
	const double shortfall =
		fmax(100 * change->finding.interval.reach / (change->margin_percent / 2), 2);
	double seconds = 0;

	for (size_t i = 0; i < runs->count; i++) {
		const struct series *const series =
			measured_series(runs->runs[i], change->test, change->copies);

		for (size_t j = 0; series != NULL && j < series->sample_count; j++)
			seconds += (double)series->samples[j].ns / 1e9;
	}
	return SIDES * seconds * shortfall * shortfall;
}

static void advise_on(struct comparison *comparison, uint64_t copies, const char *command)
{
	char *sizes = NULL;
	char *tests = NULL;
	bool has_command = false;
	double seconds = 0;

	for (size_t i = 0; i < comparison->change_count; i++) {
		const struct change *const change = &comparison->changes[i];
		const double detectable = change_detectable(change);

		if (change->copies != copies || change->verdict != VERDICT_INCONCLUSIVE)
			continue;

		char *const size = isnan(detectable)
					   ? text_format("%s none (one sample)", change->test)
					   : text_format("%s %.1f%%", change->test, detectable);

		join_onto(&sizes, ", ", size);
		free(size);
		if (text_equal(change->test, INDEX_ROW))
			continue;
		join_onto(&tests, " ", change->test);
		has_command |= text_starts_with(change->test, COMMAND_TEST);
		if (comparison->paired && !isnan(detectable))
			seconds += time_to_settle(comparison, change);
	}
	if (has_command)
		join_onto(&tests, " ", "--command COMMAND");
	if (sizes != NULL)
		note(&comparison->notes,
		     text_format(
			     "The smallest slowdown that this data could have shown at -c %" PRIu64
			     ": %s.",
			     copies, sizes));
	if (tests != NULL && comparison->guests)
		note(&comparison->notes,
		     text_format("To settle it, give %s more boots (ab takes --boots)%s.", tests,
				 comparison->counted ? ""
						     : ", or count instructions with --count"));
	else if (tests != NULL && comparison->paired && !comparison->own_boots)
		note(&comparison->notes,
		     text_format("To settle it, run: %s ab A B %s -c %" PRIu64
				 " --margin %g --max-time %.0f",
				 command, tests, copies, comparison->margin_percent,
				 fmin(60 * floor(seconds / 60 + 1), 86400)));
	else if (tests != NULL)
		note(&comparison->notes,
		     text_format(
			     "To settle it, give each side five runs or more%s: %s %s -c %" PRIu64
			     " --label NAME. If the change can be made without a reboot, use %s "
			     "ab.",
			     comparison->across_boots ? ", each after a fresh boot" : "", command,
			     tests, copies, command));
	free(sizes);
	free(tests);
}

void advise(struct comparison *comparison, const char *command)
{
	for (size_t i = 0; i < comparison->change_count; i++)
		if (i == 0 || comparison->changes[i].copies != comparison->changes[i - 1].copies)
			advise_on(comparison, comparison->changes[i].copies, command);
}
