#include "judge/series.h"

#include "base/text.h"
#include "model/splat.h"

#include <stdlib.h>
#include <string.h>

static struct comparison *compare_commits(const struct commit *old, const struct commit *new,
					  const struct compare_options *options,
					  struct error *error)
{
	return compare_runs((const struct run_set[SIDES]){old->runs, new->runs}, options, error);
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
	commit->comparison = compare_commits(last, commit, options, error);
	/* The calls of a hundred commits would not fit in memory. */
	for (size_t i = 0; i < commit->comparison->change_count; i++)
		explanation_drop_paths(&commit->comparison->changes[i].explanation);
	for (size_t i = 0; last != series->ends[OLD] && i < last->runs.count; i++) {
		run_drop_calls(last->runs.runs[i]);
		run_drop_config(last->runs.runs[i]);
	}
}

void series_sum_up(struct patch_series *series, const struct compare_options *options,
		   struct error *error)
{
	if (series->ends[OLD] != series->ends[NEW])
		series->total =
			compare_commits(series->ends[OLD], series->ends[NEW], options, error);
}

bool series_is_whole(const struct patch_series *series)
{
	return series->total != NULL && !comparison_is_flawed(series->total) &&
	       series->total->change_count > 0 && series->ends[OLD] == series->commits &&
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
		if (has_splat(commit->comparison) ||
		    (commit->failure != NULL && strstr(commit->failure, SPLAT_LEAD) != NULL))
			return true;
	return has_splat(series->total);
}

bool series_has_one_image(const struct patch_series *series)
{
	if (series->total == NULL)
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
	enum verdict worst = series->total != NULL ? series->total->verdict : VERDICT_SAME;

	if ((!series_is_whole(series) || series_has_splat(series) ||
	     series_has_one_image(series)) &&
	    worst < VERDICT_INCONCLUSIVE)
		worst = VERDICT_INCONCLUSIVE;
	for (size_t i = 0; i < series->done; i++)
		if (series->commits[i].comparison != NULL &&
		    series->commits[i].comparison->verdict == VERDICT_SLOWER)
			worst = VERDICT_SLOWER;
	return worst;
}

void series_free(struct patch_series *series)
{
	for (size_t i = 0; i < series->count; i++) {
		if (series->commits[i].comparison != NULL)
			comparison_free(series->commits[i].comparison);
		free(series->commits[i].id);
		free(series->commits[i].subject);
		free(series->commits[i].failure);
	}
	if (series->total != NULL)
		comparison_free(series->total);
	free(series->commits);
}
