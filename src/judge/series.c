#include "judge/series.h"

#include "base/text.h"
#include "model/splat.h"

#include <stdlib.h>
#include <string.h>

const struct coverage *cost_coverage(const struct cost *cost)
{
	return cost->comparison != NULL ? &cost->comparison->coverage : &cost->coverage;
}

enum verdict cost_verdict(const struct cost *cost)
{
	const enum verdict verdict = cost->comparison != NULL     ? cost->comparison->verdict
				     : cost->coverage.is_untested ? VERDICT_UNTESTED
								  : VERDICT_SAME;

	/* A new comment changes the line numbers in a warning's code. */
	return verdict == VERDICT_UNTESTED && !diff_changes_code(&cost->diff) ? VERDICT_SAME
									      : verdict;
}

void cost_judge(struct cost *cost, const struct run_set sides[SIDES],
		struct compare_options options, struct error *error)
{
	*(cost->is_of_range ? &options.part : &options.diff) = &cost->diff;
	if (cost->comparison != NULL)
		comparison_free(cost->comparison);
	cost->comparison = compare_runs(sides, &options, error);
	cost->is_known = true;
}

void cost_shrink(struct cost *cost)
{
	for (size_t i = 0; cost->comparison != NULL && i < cost->comparison->change_count; i++)
		explanation_drop_paths(&cost->comparison->changes[i].explanation);
	diff_trim(&cost->diff);
}

void cost_free(struct cost *cost)
{
	if (cost->comparison != NULL)
		comparison_free(cost->comparison);
	coverage_free(&cost->coverage);
	diff_free(&cost->diff);
	words_free(&cost->other_tests);
	*cost = (struct cost){0};
}

void series_add(struct patch_series *series, const struct compare_options *options,
		struct error *error)
{
	struct commit *const commit = &series->commits[series->done++];
	const struct commit *const last = series->ends[NEW];

	if (commit->failure != NULL)
		return;
	series->ends[NEW] = commit;
	if (last == NULL) {
		series->ends[OLD] = commit;
		return;
	}
	if (series->done <= series->first_row)
		return;
	commit->against = last;
	cost_judge(&commit->cost, (const struct run_set[SIDES]){last->runs, commit->runs}, *options,
		   error);
	cost_shrink(&commit->cost);
	for (size_t i = 0; last != series->ends[OLD] && i < last->runs.count; i++) {
		run_drop_calls(last->runs.runs[i]);
		run_drop_config(last->runs.runs[i]);
	}
}

void series_sum_up(struct patch_series *series, const struct compare_options *options,
		   struct error *error)
{
	if (series->ends[OLD] != series->ends[NEW])
		cost_judge(&series->total,
			   (const struct run_set[SIDES]){series->ends[OLD]->runs,
							 series->ends[NEW]->runs},
			   *options, error);
	diff_trim(&series->total.diff);
}

bool series_is_whole(const struct patch_series *series)
{
	const struct comparison *const total = series->total.comparison;

	return series->total.is_known && series->done == series->count &&
	       (total == NULL || (!comparison_is_flawed(total) && total->change_count > 0)) &&
	       series->ends[OLD] == series->commits &&
	       series->ends[NEW] == series->commits + series->count - 1;
}

static bool has_splat(const struct comparison *comparison)
{
	return comparison != NULL &&
	       (comparison_has_splat(comparison, OLD) || comparison_has_splat(comparison, NEW));
}

bool series_has_splat(const struct patch_series *series)
{
	for (const struct commit *commit = series->commits; commit < series->commits + series->done;
	     commit++)
		if (has_splat(commit->cost.comparison) ||
		    (commit->failure != NULL && strstr(commit->failure, SPLAT_LEAD) != NULL))
			return true;
	return has_splat(series->total.comparison);
}

bool series_has_one_image(const struct patch_series *series)
{
	if (!series->total.is_known || series->is_check)
		return false;

	const char *const image = run_fact(series->ends[OLD]->runs.runs[0], IMAGE_FACT);

	for (const struct commit *commit = series->commits; commit < series->commits + series->done;
	     commit++)
		if (commit->failure == NULL &&
		    !text_equal(image, run_fact(commit->runs.runs[0], IMAGE_FACT)))
			return false;
	return image != NULL;
}

enum verdict series_verdict(const struct patch_series *series)
{
	enum verdict worst = cost_verdict(&series->total);

	if ((!series_is_whole(series) || series_has_splat(series) ||
	     series_has_one_image(series)) &&
	    worst < VERDICT_INCONCLUSIVE)
		worst = VERDICT_INCONCLUSIVE;
	for (size_t i = 0; i < series->done; i++)
		if (cost_verdict(&series->commits[i].cost) >= VERDICT_UNTESTED &&
		    cost_verdict(&series->commits[i].cost) > worst)
			worst = cost_verdict(&series->commits[i].cost);
	return worst;
}

void series_free(struct patch_series *series)
{
	for (size_t i = 0; i < series->count; i++) {
		cost_free(&series->commits[i].cost);
		free(series->commits[i].id);
		free(series->commits[i].subject);
		free(series->commits[i].failure);
	}
	cost_free(&series->total);
	free(series->commits);
}
