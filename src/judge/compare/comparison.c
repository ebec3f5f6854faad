#include "judge/compare/comparison.h"

#include "base/text.h"
#include "judge/analyse/report.h"
#include "judge/compare/internal.h"
#include "judge/index/index.h"
#include "model/derivations.h"

#include <math.h>
#include <stdlib.h>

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
	return (struct estimate){
		true, .interval = {mean->centre.mean, mean->below.mean, mean->above.mean}};
}

static const struct test *test_among(const struct rows *rows, const char *name)
{
	const struct row *row = rows->rows;

	while (!text_equal(row->test->name, name))
		row++;
	return row->test;
}

/* The mean of the tests' intervals holds whenever they all do, however the tests are correlated. It
 * sums up the changes from `first` on. */
static void add_index(struct comparison *comparison, const struct compare_options *options,
		      const struct rows *rows, size_t first, struct error *error)
{
	struct change index = {INDEX_ROW, "score", .margin_percent = comparison->margin_percent,
			       .basis = METRIC_RATE};
	struct index_set sets[SIDES] = {{0}};
	struct mean_interval means[METRICS] = {0};
	struct mean_interval judged = {0};

	for (size_t i = first; i < comparison->change_count; i++) {
		const struct change *const change = &comparison->changes[i];
		const struct test *const test = test_among(rows, change->test);
		const struct reference *const reference =
			fitting_reference(options->baseline, test);

		if (reference == NULL || !change->estimate.known || test->group != NULL)
			continue;
		for (size_t side = OLD; side < SIDES; side++)
			index_add(&sets[side], test, change->estimate.figures[side], reference);
		for (enum metric metric = EVENTS; metric < METRICS; metric++)
			if (change->estimates[metric].known)
				add_interval(&means[metric], change->estimates[metric].interval);
		add_interval(&judged, change->estimate.interval);
		index.copies = change->copies;
		index.basis = change->basis != METRIC_RATE ? METRIC_CYCLES : index.basis;
		index.contested |= change->contested;
	}
	if (judged.centre.count > 0 &&
	    index_work_out(sets, SIDES, options->baseline->own_index, error)) {
		for (enum metric metric = EVENTS; metric < METRICS; metric++)
			if (means[metric].centre.count == judged.centre.count)
				index.estimates[metric] = index_estimate(&means[metric]);
		index.estimate = index_estimate(&judged);
		for (size_t side = OLD; side < SIDES; side++)
			index.estimate.figures[side] = sets[side].totals.score;
		index.verdict = verdict_on(index.estimate.interval, index.margin_percent);
		if (index.contested && index.verdict < VERDICT_INCONCLUSIVE)
			index.verdict = VERDICT_INCONCLUSIVE;
		*APPEND(comparison->changes, comparison->change_count) = index;
	}
	free(sets[OLD].items);
	free(sets[NEW].items);
}

static void judge_row(struct comparison *comparison, const struct row *row, double alpha)
{
	const bool has_own_margin = isnan(comparison->margin_percent);
	struct change change = {row->test->name,
				row->test->unit,
				row->copies,
				row->test->suite,
				has_own_margin ? row->test->margin_percent
					       : comparison->margin_percent,
				.has_own_margin = has_own_margin,
				.in_threads = row->test->in_threads};

	/* What the new side lacks may have lost anything. */
	if (row->is_missing)
		judge_sides(comparison->sides, alpha, &change);
	else
		comparison->pairing->judge(comparison, alpha, &change);
	if (!row->is_missing && !change.estimate.known) {
		note(&comparison->notes, (struct note){NOTE_NO_HOST_HAS, .subject = row->test->name,
						       .copies = row->copies});
		words_free(&change.hosts);
		return;
	}
	for (enum metric metric = EVENTS; metric < METRICS; metric++) {
		struct estimate *const estimate = &change.estimates[metric];

		for (int side = OLD; side < SIDES; side++) {
			const double speed = exp(estimate->old_speed +
						 (side == NEW ? estimate->interval.centre : 0));

			estimate->figures[side] =
				METRIC_TABLE[metric].unit != NULL
					? metric_count(metric, speed)
					: test_figure(row->test, row->copies, speed);
		}
	}
	change.estimate = change.estimates[change.basis];
	*APPEND(comparison->changes, comparison->change_count) = change;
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

	const size_t tests = judged + options->later_sections * widest;

	/* The index is one more row, unless it only repeats a single test. */
	return judged == 0 ? NAN
			   : FAMILY_ALPHA / (double)(tests + (tests > 1)) /
				     (double)(1 + options->other_comparisons);
}

static void judge_rows(struct comparison *comparison, const struct compare_options *options,
		       const struct rows *rows, struct error *error)
{
	const double alpha = row_alpha(rows, options);
	size_t first = 0;

	for (size_t i = 0; i < rows->count && !isnan(alpha); i++) {
		const struct row *const row = &rows->rows[i];

		if (!row->is_missing || !options->new_side_chooses)
			judge_row(comparison, row, alpha);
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

static bool has_no_verdicts(const struct comparison *comparison)
{
	return comparison_has(comparison, DEFECT_UNLIKE) || comparison_is_spoiled(comparison);
}

static bool has_row_defect(const struct notes *warnings, const struct change *change)
{
	for (size_t i = 0; i < warnings->count; i++)
		if (NOTE_TABLE[warnings->items[i].kind].defect == DEFECT_ROW &&
		    warnings->items[i].copies == change->copies &&
		    (text_equal(warnings->items[i].subject, change->test) ||
		     (text_equal(warnings->items[i].subject, COMMAND_TEST) &&
		      text_equal(change->suite, COMMAND_TEST))))
			return true;
	return false;
}

/* Its loop runs none of the changed code. It was counted in case it pays for what that set up. */
static bool is_bystander(const struct coverage *coverage, const struct change *change)
{
	for (size_t i = 0; i < coverage->tests.count; i++)
		if (are_of_one_test(change->test, coverage->tests.list[i]))
			return false;
	return coverage->tests.count > 0 && !coverage->is_indirect && change->estimate.known &&
	       !change_has_moved(change) && !change->is_stray;
}

/* The index only sums the tests up, so it cannot make a comparison less certain. Nor can a
 * bystander's noise, or the choices of a scheduler whose CPUs run in turn, unless they point to a
 * loss or were asked for. */
static bool bears_on_whole(const struct comparison *comparison, const struct change *change)
{
	if (text_equal(change->test, INDEX_ROW))
		return change->verdict == VERDICT_SLOWER;
	return (change_own_metric(change) != METRIC_CROSSINGS &&
		!is_bystander(&comparison->coverage, change)) ||
	       !(change_loss(change) <= change->margin_percent) ||
	       words_have(&comparison->only, change->test);
}

static void apply_defects(struct comparison *comparison)
{
	const bool is_void = has_no_verdicts(comparison);

	for (size_t i = 0; i < comparison->change_count; i++) {
		struct change *const change = &comparison->changes[i];

		if (is_void || (change->verdict != VERDICT_SLOWER &&
				has_row_defect(&comparison->warnings, change)))
			change->verdict = VERDICT_INCONCLUSIVE;
	}
}

static void sum_up(struct comparison *comparison)
{
	bool has_moved = false;

	if (comparison_is_flawed(comparison) || comparison_has(comparison, DEFECT_GAP))
		comparison->verdict = VERDICT_INCONCLUSIVE;
	for (size_t i = 0; i < comparison->change_count; i++) {
		const struct change *const change = &comparison->changes[i];

		if (change->verdict > comparison->verdict && bears_on_whole(comparison, change))
			comparison->verdict = change->verdict;
		has_moved |= change_has_moved(change) || change->is_stray;
		comparison->narrowest_margin =
			fmin(comparison->narrowest_margin, change->margin_percent);
		comparison->widest_margin = fmax(comparison->widest_margin, change->margin_percent);
	}
	/* What moved has moved, through whatever it was. */
	if (comparison->coverage.is_untested && !has_no_verdicts(comparison) &&
	    !comparison_is_flawed(comparison) && !has_moved)
		comparison->verdict = VERDICT_UNTESTED;
}

static void explain_row(struct comparison *comparison, struct change *change)
{
	const char *const units = comparison->host_count > 0           ? "hosts or boots"
				  : are_of_one_boot(comparison->sides) ? "runs"
								       : "boots";
	const bool is_assumed = change->estimate.contrast.is_assumed && !isnan(change_low(change));

	if (change->basis == METRIC_WEIGHTED)
		note(&comparison->notes, (struct note){.kind = NOTE_WEIGHTED});
	if (is_assumed && !is_count(&comparison->kind))
		note(&comparison->notes,
		     (struct note){NOTE_FEW_UNITS, .subject = units,
				   .figures = {FEWEST_UNITS, 100 * comparison->kind.boot_spread}});
	note_conditions(comparison, change);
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
	judge_rows(comparison, options, &rows, error);
	free(rows.rows);
	if (comparison->sides[OLD].count > 0 && comparison->sides[NEW].count > 0)
		comparison->coverage = coverage_of_runs(
			comparison->sides, options->part != NULL ? options->part : options->diff,
			options->wider);
	note_workloads(comparison);
	apply_defects(comparison);

	const bool can_explain = !has_no_verdicts(comparison) && comparison->kind.has_samples;

	if (can_explain && is_count(&comparison->kind))
		explain_counts(comparison, options);
	sum_up(comparison);
	if (!can_explain)
		return comparison;
	for (size_t i = 0; i < comparison->change_count; i++)
		if (!text_equal(comparison->changes[i].test, INDEX_ROW))
			explain_row(comparison, &comparison->changes[i]);
	if (options->command != NULL && !notes_have_kind(&comparison->warnings, NOTE_SAME_FILES))
		add_advice(comparison, options->command);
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
	coverage_free(&comparison->coverage);
	free(comparison->advised_options);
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
