#include "judge/compare/internal.h"

#include "base/text.h"
#include "model/derivations.h"

#include <math.h>

/* An interval narrows with the root of the time spent. Half the margin leaves room for `same`,
 * and a change that lies near the margin needs at least the next look but one. */
static double time_to_settle(const struct comparison *comparison, const struct change *change)
{
	const struct run_set *const runs = &comparison->sides[OLD];
	const double shortfall =
		fmax(100 * change->estimate.interval.above / (change->margin_percent / 2), 2);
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
	struct note remedy = {remedy_for(comparison), .subject = command, .copies = copies,
			      .option = comparison->kind.in_threads ? "--threads" : NULL};
	double seconds = 0;

	for (size_t i = 0; i < comparison->change_count; i++) {
		const struct change *const change = &comparison->changes[i];
		const double detectable = change_detectable(change);

		if (change->copies != copies || change->verdict != VERDICT_INCONCLUSIVE ||
		    !change->estimate.known)
			continue;
		note_list_test(&sizes, change->test, detectable);
		if (text_equal(change->test, INDEX_ROW))
			continue;
		note_list_test(&remedy, change->test, 0);
		remedy.tests[remedy.test_count - 1].is_own = text_equal(change->suite, OWN_SUITE);
		if (text_equal(change->suite, COMPILER_SUITE))
			remedy.option = "--unixbench DIR";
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

static const struct note *likely_cause(const struct comparison *comparison,
				       const struct change *change)
{
	static const struct note CAUSES[] = {{.kind = NOTE_CAUSE_UNSEEN},
					     {.kind = NOTE_CAUSE_UNKNOWN},
					     {.kind = NOTE_CAUSE_PLACEMENT},
					     {.kind = NOTE_CAUSE_OTHERS},
					     {.kind = NOTE_CAUSE_PROBES}};
	const enum note_kind kind = placement_differs(comparison, change->test, change->copies)
					    ? NOTE_CAUSE_PLACEMENT
					    : change->cause;

	for (size_t i = 0; i < COUNT_OF(CAUSES); i++)
		if (CAUSES[i].kind == kind)
			return &CAUSES[i];
	return &CAUSES[change_on(change, BASIS_CYCLES) > change_on(change, BASIS_RATE) / 2 ? 0 : 1];
}

void explain_contest(struct comparison *comparison, const struct change *change)
{
	const bool by_rate = change->basis == BASIS_RATE;

	if (change->basis == BASIS_WEIGHTED)
		note(&comparison->notes, (struct note){.kind = NOTE_WEIGHTED});
	if (change->verdict != VERDICT_INCONCLUSIVE || comparison->other_methods)
		return;
	if ((by_rate && change->contested) ||
	    (comparison->kind.has_samples && !comparison->other_cpus &&
	     -change_on(change, BASIS_RATE) > PLAIN_LOSS_PERCENT))
		note(&comparison->warnings,
		     (struct note){NOTE_RATE_FELL, .subject = change->test,
				   .copies = change->copies,
				   .figures = {-change_on(change, BASIS_RATE)},
				   .cause = likely_cause(comparison, change)});
	else if (change->contested)
		note(&comparison->notes,
		     (struct note){NOTE_CONTESTED, .subject = change->test,
				   .detail = basis_name(change->basis), .copies = change->copies,
				   .figures = {-change_percent(change)}});
}
