#include "judge/compare/internal.h"

#include "base/number.h"
#include "base/text.h"
#include "model/derivations.h"

#include <math.h>

/* Nobody would follow advice beyond these. */
enum { MOST_BOOTS = 50, MOST_SECONDS = 86400 };

/* The fewest units a side that would give the row a verdict, or NAN if that is more than `most`. */
static double units_to_settle(const struct change *change, double most)
{
	const size_t *const now = change->estimates[change_own_metric(change)].contrast.units;
	size_t units = (size_t)greatest(FEWEST_UNITS,
					least(now[OLD] > 0 ? now[OLD] : now[NEW], now[NEW]) + 1);

	while ((double)units <= most &&
	       verdict_with_units(change, (double)units) == VERDICT_INCONCLUSIVE)
		units += units / 8 + 1;
	return (double)units <= most ? (double)units : NAN;
}

/* What one more pair of samples takes, with half as much again for what is not timed. */
static double seconds_of_pair(const struct comparison *comparison, const struct change *change)
{
	double seconds = 0;

	for (size_t i = 0; i < comparison->sides[OLD].count; i++) {
		const struct series *const series = measured_series(comparison->sides[OLD].runs[i],
								    change->test, change->copies);

		if (series != NULL)
			seconds = fmax(seconds, summarise(series, change->copies).seconds);
	}
	return 1.5 * SIDES * seconds;
}

static enum note_kind remedy_for(const struct comparison *comparison)
{
	const enum note_kind remedy = comparison->guests ? comparison->pairing->remedy_in_guests
							 : comparison->pairing->remedy;

	return remedy == NOTE_SETTLE_BY_RUNS && !are_of_one_boot(comparison->sides)
		       ? NOTE_SETTLE_BY_REBOOTS
		       : remedy;
}

/* Those that measure again as the new side was measured, or NULL. */
static char *options_of(const struct comparison *comparison)
{
	const struct run *const run = comparison->sides[NEW].runs[0];
	const enum note_kind remedy = remedy_for(comparison);
	char *options = NULL;
	bool has_compiler_tests = false;

	for (size_t i = 0; i < comparison->change_count; i++)
		has_compiler_tests |= text_equal(comparison->changes[i].suite, COMPILER_SUITE);
	if (run->kind.option != NULL)
		join_onto(&options, " ", run->kind.option);
	if (run->samples > 0)
		join_take(&options, " ", text_format("-i %zu", (size_t)run->samples));
	if (run->sample_ns > 0 && !is_count(&run->kind))
		join_take(&options, " ",
			  text_format("-t %g", (double)run->sample_ns / (double)NS_PER_SECOND));
	if (run->slice_ns > 0)
		join_take(&options, " ",
			  text_format("--slice %g", (double)run->slice_ns / (double)NS_PER_MS));
	if (run->kind.in_threads)
		join_onto(&options, " ", "--threads");
	if (run_fact(run, OPERATIONS_FACT) != NULL)
		join_onto(&options, " ", "--ops PATTERN");
	if (run_fact(run, "prepare") != NULL)
		join_onto(&options, " ", "--prepare TEXT");
	if (run_fact(run, DISK_FACT) != NULL)
		join_take(&options, " ", text_format("--fs %s", run_fact(run, DISK_FACT)));
	if (has_compiler_tests)
		join_onto(&options, " ", "--unixbench DIR");
	/* Only `ab` takes a margin as it measures. */
	if (!isnan(comparison->margin_percent) && remedy != NOTE_SETTLE_BY_RUNS &&
	    remedy != NOTE_SETTLE_BY_REBOOTS &&
	    (is_count(&run->kind) || comparison->margin_percent != DEFAULT_MARGIN_PERCENT))
		join_take(&options, " ", text_format("--margin %g", comparison->margin_percent));
	return options;
}

static void advise_on(struct comparison *comparison, uint64_t copies, const char *command)
{
	struct note sizes = {NOTE_DETECTABLE, .copies = copies};
	struct note unbounded = {NOTE_NO_INTERVAL, .copies = copies};
	struct note hopeless = {NOTE_UNSETTLED, .copies = copies};
	struct note remedy = {remedy_for(comparison), .subject = command, .copies = copies,
			      .option = comparison->advised_options};
	const bool is_by_time = remedy.kind == NOTE_SETTLE_BY_TIME;

	for (const struct change *change = comparison->changes;
	     change < comparison->changes + comparison->change_count; change++) {
		if (change->copies != copies || change->verdict != VERDICT_INCONCLUSIVE ||
		    !change->estimate.known)
			continue;
		if (!isnan(change_low(change)))
			note_list_test(&sizes, change->test, change_detectable(change));
		if (text_equal(change->test, INDEX_ROW) || remedy.kind == NOTE_NONE)
			continue;
		if (isnan(change->estimates[change_own_metric(change)].interval.below)) {
			note_list_test(&unbounded, change->test, 0);
			continue;
		}

		const double seconds = seconds_of_pair(comparison, change);
		const double units = units_to_settle(
			change,
			is_by_time ? (MOST_SECONDS - remedy.figures[0]) / 2 / seconds : MOST_BOOTS);

		if (isnan(units)) {
			note_list_test(&hopeless, change->test, 0);
			continue;
		}
		*APPEND(remedy.tests, remedy.test_count) = (struct listed_test){
			change->test, .is_own = text_equal(change->suite, OWN_SUITE)};
		/* `ab` looks at a test only when its samples have doubled. */
		remedy.figures[0] =
			is_by_time ? remedy.figures[0] + 60 * ceil(2 * units * seconds / 60)
				   : fmax(remedy.figures[0], units);
	}

	const struct note all[] = {sizes, unbounded, remedy, hopeless};

	for (size_t i = 0; i < COUNT_OF(all); i++)
		if (all[i].test_count > 0)
			note(&comparison->notes, all[i]);
}

void add_advice(struct comparison *comparison, const char *command)
{
	comparison->advised_options = options_of(comparison);
	for (size_t i = 0; i < comparison->change_count; i++)
		if (i == 0 || comparison->changes[i].copies != comparison->changes[i - 1].copies)
			advise_on(comparison, comparison->changes[i].copies, command);
}
