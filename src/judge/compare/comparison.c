#include "judge/compare/comparison.h"

#include "base/text.h"
#include "judge/analyse/report.h"
#include "judge/compare/internal.h"
#include "judge/index/index.h"

#include <math.h>
#include <stdlib.h>

const char *basis_name(enum basis basis)
{
	static const char *const NAMES[BASES] = {"rate", "cycles", "stalls", "weighted"};

	return NAMES[basis];
}

const char *side_name(int side)
{
	return side == OLD ? "old" : "new";
}

static void add_change(struct comparison *comparison, const struct compare_options *options,
		       struct change change)
{
	if ((comparison->other_cpus && !options->across_machines) || comparison->other_methods ||
	    comparison->spoiled)
		change.verdict = VERDICT_INCONCLUSIVE;
	if (is_count(&comparison->kind) && !comparison->other_methods && !comparison->spoiled)
		change.explanation =
			explain_change(comparison->sides, change.test, change_has_moved(&change));
	/* The index only sums the tests up, so it cannot make a comparison less certain. */
	if (change.verdict > comparison->verdict &&
	    (change.verdict == VERDICT_SLOWER || !text_equal(change.test, INDEX_ROW)))
		comparison->verdict = change.verdict;
	comparison->narrowest_margin = fmin(comparison->narrowest_margin, change.margin_percent);
	comparison->widest_margin = fmax(comparison->widest_margin, change.margin_percent);
	*APPEND(comparison->changes, comparison->change_count) = change;
}

struct mean_interval {
	struct moments centre;
	struct moments below;
	struct moments above;
};

static void add_interval(struct mean_interval *mean, struct interval interval)
{
	moments_add(&mean->centre, interval.centre);
	moments_add(&mean->below, interval.below);
	moments_add(&mean->above, interval.above);
}

static struct estimate index_estimate(const struct mean_interval *mean)
{
	return estimate_of(
		0, (struct interval){mean->centre.mean, mean->below.mean, mean->above.mean});
}

static const struct test *test_among(const struct rows *rows, const char *name)
{
	const struct row *row = rows->rows;

	while (!text_equal(row->test->name, name))
		row++;
	return row->test;
}

/* The mean of the tests' intervals holds whenever they all do, however the tests are correlated, so
 * it needs no share of the error rate. It sums up the changes from `first` on. */
static void add_index(struct comparison *comparison, const struct compare_options *options,
		      const struct rows *rows, size_t first, struct error *error)
{
	struct change index = {INDEX_ROW, "score", .margin_percent = comparison->margin_percent};
	struct index_set sets[SIDES] = {{0}};
	struct mean_interval means[BASES] = {0};
	struct mean_interval judged = {0};

	for (size_t i = first; i < comparison->change_count; i++) {
		const struct change *const change = &comparison->changes[i];
		const struct test *const test = test_among(rows, change->test);
		const struct reference *const reference =
			fitting_reference(options->baseline, test);

		if (reference == NULL || !change->estimate.known || test->group != NULL)
			continue;
		for (size_t side = OLD; side < SIDES; side++)
			index_add(&sets[side], test, change->estimate.rates[side], reference);
		for (int basis = 0; basis < BASES; basis++)
			if (change->estimates[basis].known)
				add_interval(&means[basis], change->estimates[basis].interval);
		add_interval(&judged, change->estimate.interval);
		index.copies = change->copies;
		index.basis = change->basis != BASIS_RATE ? BASIS_CYCLES : index.basis;
		index.contested |= change->contested;
	}
	if (judged.centre.count > 0 &&
	    index_work_out(sets, SIDES, options->baseline->own_index, error)) {
		for (int basis = 0; basis < BASES; basis++)
			if (means[basis].centre.count == judged.centre.count)
				index.estimates[basis] = index_estimate(&means[basis]);
		index.estimate = index_estimate(&judged);
		for (size_t side = OLD; side < SIDES; side++)
			index.estimate.rates[side] = sets[side].totals.score;
		index.verdict = verdict_on(index.estimate.interval, index.margin_percent);
		if (index.contested && index.verdict < VERDICT_INCONCLUSIVE)
			index.verdict = VERDICT_INCONCLUSIVE;
		add_change(comparison, options, index);
	}
	free(sets[OLD].items);
	free(sets[NEW].items);
}

/* What the new side lacks may have lost anything. */
static void estimate_missing(const struct comparison *comparison, const struct row_query *query,
			     struct change *change)
{
	struct evidence evidence = evidence_of(comparison, comparison->sides, query);
	struct moments old = {0};

	for (size_t i = 0; i < evidence.sides[BASIS_RATE][OLD].count; i++)
		moments_add(&old, evidence.sides[BASIS_RATE][OLD].items[i].value);
	change->estimates[BASIS_RATE] = estimate_of(old.mean, (struct interval){NAN, NAN, NAN});
	change->estimates[BASIS_RATE].known = false;
	evidence_free(&evidence);
}

static void turn_into_figures(struct estimate *estimate, const struct row *row)
{
	for (int side = OLD; side < SIDES; side++)
		estimate->rates[side] = test_figure(row->test, row->copies, estimate->rates[side]);
}

static void judge_row(struct comparison *comparison, const struct compare_options *options,
		      const struct row *row, double alpha)
{
	const double margin_percent = isnan(comparison->margin_percent)
					      ? row->test->margin_percent
					      : comparison->margin_percent;
	const struct row_query query = {row->test, row->copies, alpha, margin_percent};
	struct change change = {row->test->name, row->test->unit, row->copies, row->test->suite,
				.margin_percent = margin_percent};

	if (row->is_missing)
		estimate_missing(comparison, &query, &change);
	else
		comparison->pairing->estimate(comparison, &query, &change);
	if (!row->is_missing && !change.estimates[BASIS_RATE].known) {
		note(&comparison->notes, (struct note){NOTE_NO_HOST_HAS, .subject = row->test->name,
						       .copies = row->copies});
		words_free(&change.hosts);
		return;
	}
	for (int basis = 0; basis < BASES; basis++)
		turn_into_figures(&change.estimates[basis], row);
	decide(&change);
	/* The hosts that are left cannot speak for those on which it failed. */
	if (change.hosts.count > 0 && change.verdict < VERDICT_INCONCLUSIVE)
		change.verdict = VERDICT_INCONCLUSIVE;
	if (!comparison->spoiled)
		explain_contest(comparison, &change);
	add_change(comparison, options, change);
}

/* Bonferroni's rule. */
static double row_alpha(const struct rows *rows, const struct compare_options *options)
{
	size_t judged = 0;
	size_t widest = 0;
	size_t abreast = 0;

	for (size_t i = 0; i < rows->count; i++) {
		judged += !rows->rows[i].is_missing;
		abreast =
			i > 0 && rows->rows[i].copies == rows->rows[i - 1].copies ? abreast + 1 : 1;
		widest = abreast > widest ? abreast : widest;
	}
	return judged == 0 ? NAN
			   : FAMILY_ALPHA / (double)(judged + options->later_sections * widest) /
				     (1 + options->further_looks);
}

static void judge_rows(struct comparison *comparison, const struct compare_options *options,
		       const struct rows *rows, struct error *error)
{
	const double alpha = row_alpha(rows, options);
	size_t first = 0;

	for (size_t i = 0; i < rows->count && !isnan(alpha); i++) {
		const struct row *const row = &rows->rows[i];

		if (!row->is_missing || !options->new_side_chooses)
			judge_row(comparison, options, row, alpha);
		if (i + 1 == rows->count || row[1].copies != row->copies) {
			if (comparison->only.count == 0 || words_have(&comparison->only, INDEX_ROW))
				add_index(comparison, options, rows, first, error);
			first = comparison->change_count;
		}
	}
}

static double usual_margin(const struct comparison *comparison)
{
	const struct run_set *const sides = comparison->sides;

	if (are_paired(sides) && !isnan(sides[OLD].runs[0]->pair.margin_percent))
		return sides[OLD].runs[0]->pair.margin_percent;
	if (sides[OLD].runs[0]->boot_plan.id != 0 &&
	    !isnan(sides[OLD].runs[0]->boot_plan.margin_percent))
		return sides[OLD].runs[0]->boot_plan.margin_percent;
	return is_count(&comparison->kind) ? NAN : DEFAULT_MARGIN_PERCENT;
}

struct comparison *compare_runs(const struct run_set sides[SIDES],
				const struct compare_options *options, struct error *error)
{
	struct comparison *const comparison = allocate(1, sizeof *comparison);

	kernels_find_splats(comparison, sides);
	sides_choose(comparison, sides);
	comparison->strictness = options->strictness;
	comparison->narrowest_margin = comparison->widest_margin = NAN;
	if (!compare_kinds(comparison) || !rows_limit(comparison, options->only, error))
		return comparison;

	comparison->margin_percent =
		isnan(options->margin_percent) ? usual_margin(comparison) : options->margin_percent;
	hosts_match(comparison, options->across_machines);
	comparison->pairing = pairing_of(comparison);

	struct rows rows = rows_choose(comparison);

	compare_machines(comparison, options);
	if (rows.count > 0) {
		judge_rows(comparison, options, &rows, error);
		if (comparison->pairing->remedy != NOTE_NONE && !comparison->other_methods &&
		    !comparison->same_files && !comparison->spoiled &&
		    (!comparison->other_cpus || options->across_machines))
			add_advice(comparison, options->command);
	}
	if ((comparison->flawed || comparison->lacks_hosts) &&
	    comparison->verdict < VERDICT_INCONCLUSIVE)
		comparison->verdict = VERDICT_INCONCLUSIVE;
	free(rows.rows);
	return comparison;
}

struct comparison comparison_of_changed(const struct comparison *comparison)
{
	struct comparison view = *comparison;

	view.changes = NULL;
	view.change_count = 0;
	for (size_t i = 0; i < comparison->change_count; i++)
		if (comparison->changes[i].verdict != VERDICT_SAME)
			*APPEND(view.changes, view.change_count) = comparison->changes[i];
	view.hides_same = true;
	view.same_count = comparison->change_count - view.change_count;
	return view;
}

void comparison_free(struct comparison *comparison)
{
	for (size_t i = 0; i < comparison->difference_count; i++) {
		free(comparison->differences[i].values[OLD]);
		free(comparison->differences[i].values[NEW]);
	}
	for (size_t i = 0; i < comparison->change_count; i++) {
		words_free(&comparison->changes[i].hosts);
		explanation_free(&comparison->changes[i].explanation);
	}
	for (size_t i = 0; i < comparison->option_count; i++) {
		free(comparison->options[i].name);
		free(comparison->options[i].values[OLD]);
		free(comparison->options[i].values[NEW]);
	}
	free(comparison->options);
	words_free(&comparison->only);
	hosts_free(comparison);
	free(comparison->sides[OLD].runs);
	free(comparison->sides[NEW].runs);
	free(comparison->differences);
	free(comparison->changes);
	notes_free(&comparison->warnings);
	notes_free(&comparison->notes);
	free(comparison);
}
