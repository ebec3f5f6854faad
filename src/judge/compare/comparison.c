#include "judge/compare/comparison.h"

#include "base/text.h"
#include "judge/analyse/report.h"
#include "judge/compare/internal.h"
#include "judge/index/index.h"

#include <math.h>
#include <stdlib.h>

const char *basis_name(enum basis basis)
{
	return basis == BASIS_STEADY ? "steady" : "rate";
}

const char *side_name(int side)
{
	return side == OLD ? "old" : "new";
}

double change_percent(const struct change *change)
{
	return as_percent(change->estimate.interval.centre);
}

double change_low(const struct change *change)
{
	return as_percent(change->estimate.interval.centre - change->estimate.interval.reach);
}

double change_high(const struct change *change)
{
	return as_percent(change->estimate.interval.centre + change->estimate.interval.reach);
}

bool change_is_beyond_limit(const struct comparison *comparison, const struct change *change)
{
	return -change_percent(change) > comparison->strictness.fail_over_percent;
}

double change_detectable(const struct change *change)
{
	const double loss = -as_percent(-change->estimate.interval.reach);

	return isnan(loss) ? NAN : fmax(loss, change->margin_percent);
}

static void add_change(struct comparison *comparison, const struct compare_options *options,
		       struct change change)
{
	change.verdict = comparison->other_cpus && !options->across_machines
				 ? VERDICT_INCONCLUSIVE
				 : verdict_on(change.estimate.interval, change.margin_percent);
	/* The index only sums the tests up, so it cannot make a comparison less certain. */
	if (change.verdict > comparison->verdict &&
	    (change.verdict == VERDICT_SLOWER || !text_equal(change.test, INDEX_ROW)))
		comparison->verdict = change.verdict;
	*APPEND(comparison->changes, comparison->change_count) = change;
}

static enum basis best_basis(const struct row *row)
{
	return row->estimates[BASIS_STEADY].known ? BASIS_STEADY : BASIS_RATE;
}

/* The mean of the tests' intervals holds however the tests are correlated. */
static void add_index(struct comparison *comparison, const struct compare_options *options,
		      const struct row *rows, size_t count, struct error *error)
{
	struct change change = {INDEX_ROW,
				"score",
				rows[0].copies,
				BASIS_STEADY,
				{.known = true},
				VERDICT_SAME,
				comparison->margin_percent};
	struct index_set sets[SIDES] = {{0}};
	struct moments centres = {0};
	struct moments reaches = {0};

	for (size_t i = 0; i < count; i++)
		if (fitting_reference(options->baseline, rows[i].test) != NULL &&
		    best_basis(&rows[i]) == BASIS_RATE)
			change.basis = BASIS_RATE;
	for (size_t i = 0; i < count; i++) {
		const struct reference *const reference =
			fitting_reference(options->baseline, rows[i].test);
		const struct estimate *const estimate = &rows[i].estimates[change.basis];

		if (reference == NULL || !estimate->known || rows[i].test->group != NULL)
			continue;
		for (size_t side = OLD; side < SIDES; side++)
			index_add(&sets[side], rows[i].test, estimate->rates[side], reference);
		moments_add(&centres, estimate->interval.centre);
		moments_add(&reaches, estimate->interval.reach);
	}
	if (centres.count > 0 && index_work_out(sets, SIDES, options->baseline->own_index, error)) {
		change.estimate.interval = (struct interval){centres.mean, reaches.mean};
		for (size_t side = OLD; side < SIDES; side++)
			change.estimate.rates[side] = sets[side].totals.score;
		add_change(comparison, options, change);
	}
	free(sets[OLD].items);
	free(sets[NEW].items);
}

static void turn_into_figures(struct row *row)
{
	for (int basis = 0; basis < BASES; basis++)
		for (int side = OLD; side < SIDES; side++)
			row->estimates[basis].rates[side] = test_figure(
				row->test, row->copies, row->estimates[basis].rates[side]);
}

static void judge_rows(struct comparison *comparison, const struct compare_options *options,
		       struct rows *rows, struct error *error)
{
	/* Bonferroni's rule, with a row for the index at each copy count. */
	const double alpha = FAMILY_ALPHA / (double)(rows->count + rows->section_count) /
			     (1 + options->further_looks);
	size_t first = 0;

	for (size_t i = 0; i < rows->count; i++) {
		struct row *const row = &rows->rows[i];

		comparison->pairing->estimate(comparison,
					      &(struct row_query){row->test, row->copies, alpha},
					      row->estimates);
		turn_into_figures(row);
		if (row->estimates[BASIS_RATE].known)
			add_change(comparison, options,
				   (struct change){row->test->name, row->test->unit, row->copies,
						   best_basis(row), row->estimates[best_basis(row)],
						   VERDICT_SAME,
						   isnan(comparison->margin_percent)
							   ? row->test->margin_percent
							   : comparison->margin_percent});
		else
			note(&comparison->notes,
			     (struct note){NOTE_NO_HOST_HAS, .subject = row->test->name,
					   .copies = row->copies});
		if (i + 1 == rows->count || rows->rows[i + 1].copies != row->copies) {
			add_index(comparison, options, &rows->rows[first], i + 1 - first, error);
			first = i + 1;
		}
	}
}

static double usual_margin(const struct comparison *comparison)
{
	const struct run_set *const sides = comparison->sides;

	if (are_paired(sides) && !isnan(sides[OLD].runs[0]->pair.margin_percent))
		return sides[OLD].runs[0]->pair.margin_percent;
	return is_count(&comparison->kind) ? NAN : DEFAULT_MARGIN_PERCENT;
}

struct comparison *compare_runs(const struct run_set sides[SIDES],
				const struct compare_options *options, struct error *error)
{
	struct comparison *const comparison = allocate(1, sizeof *comparison);

	comparison->sides[OLD] = sides[OLD];
	comparison->sides[NEW] = sides[NEW];
	comparison->strictness = options->strictness;
	if (!compare_kinds(comparison))
		return comparison;

	comparison->margin_percent =
		isnan(options->margin_percent) ? usual_margin(comparison) : options->margin_percent;
	hosts_match(comparison, options->across_machines);
	comparison->pairing = pairing_of(comparison);

	struct rows rows = rows_choose(comparison);

	compare_machines(comparison, options->across_machines);
	if (rows.count > 0) {
		judge_rows(comparison, options, &rows, error);
		if (comparison->pairing->remedy != NOTE_NONE &&
		    (!comparison->other_cpus || options->across_machines))
			add_advice(comparison, options->command);
	}
	free(rows.rows);
	return comparison;
}

void comparison_free(struct comparison *comparison)
{
	for (size_t i = 0; i < comparison->difference_count; i++) {
		free(comparison->differences[i].values[OLD]);
		free(comparison->differences[i].values[NEW]);
	}
	hosts_free(comparison);
	free(comparison->differences);
	free(comparison->changes);
	notes_free(&comparison->warnings);
	notes_free(&comparison->notes);
	free(comparison);
}
