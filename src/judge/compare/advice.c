#include "judge/compare/internal.h"

#include "base/text.h"

#include <math.h>

/* An interval narrows with the root of the time spent. Half the margin leaves room for `same`,
 * and a change that lies near the margin needs at least the next look but one. */
static double time_to_settle(const struct comparison *comparison, const struct change *change)
{
	const struct run_set *const runs = &comparison->sides[OLD];
	const double shortfall =
		fmax(100 * change->estimate.interval.reach / (change->margin_percent / 2), 2);
	double seconds = 0;

	for (size_t i = 0; i < runs->count; i++) {
		const struct series *const series =
			measured_series(runs->runs[i], change->test, change->copies);

		for (size_t j = 0; series != NULL && j < series->sample_count; j++)
			seconds += (double)series->samples[j].ns / 1e9;
	}
	return SIDES * seconds * shortfall * shortfall;
}

static enum note_kind remedy_for(const struct comparison *comparison)
{
	const enum note_kind remedy = comparison->guests ? comparison->pairing->remedy_in_guests
							 : comparison->pairing->remedy;

	return remedy == NOTE_SETTLE_BY_RUNS && comparison->across_boots ? NOTE_SETTLE_BY_REBOOTS
									 : remedy;
}

static void advise_on(struct comparison *comparison, uint64_t copies, const char *command)
{
	struct note sizes = {NOTE_DETECTABLE, .copies = copies};
	struct note remedy = {remedy_for(comparison), .subject = command, .copies = copies};
	double seconds = 0;

	for (size_t i = 0; i < comparison->change_count; i++) {
		const struct change *const change = &comparison->changes[i];
		const double detectable = change_detectable(change);

		if (change->copies != copies || change->verdict != VERDICT_INCONCLUSIVE)
			continue;
		note_list_test(&sizes, change->test, detectable);
		if (text_equal(change->test, INDEX_ROW))
			continue;
		note_list_test(&remedy, change->test, 0);
		if (remedy.kind == NOTE_SETTLE_BY_TIME && !isnan(detectable))
			seconds += time_to_settle(comparison, change);
	}
	remedy.figures[0] = comparison->margin_percent;
	remedy.figures[1] = fmin(60 * floor(seconds / 60 + 1), 86400);
	if (sizes.test_count > 0)
		note(&comparison->notes, sizes);
	if (remedy.test_count > 0)
		note(&comparison->notes, remedy);
}

void add_advice(struct comparison *comparison, const char *command)
{
	for (size_t i = 0; i < comparison->change_count; i++)
		if (i == 0 || comparison->changes[i].copies != comparison->changes[i - 1].copies)
			advise_on(comparison, comparison->changes[i].copies, command);
}
