#include "cli/experiment.h"

#include "base/text.h"
#include "model/derivations.h"

#include <math.h>

/* A derived figure keeps its inputs running. */
static void keep_open(const struct side *side, const char *figure, bool *is_open)
{
	const struct derivation *const derivation = derivation_named(figure);

	for (size_t i = 0; i < side->catalog.count; i++)
		is_open[i] |=
			text_equal(side->tests[i].name, figure) ||
			(derivation != NULL && derivation_reads(derivation, side->tests[i].name));
}

/* Whether the boots, and no longer the samples, make up nearly all of the variance. */
static bool is_exhausted(const struct contrast *contrast)
{
	return contrast->least_variance < pow(contrast->allowance / 2, 2);
}

/* The most pressing standing among the rows. With `side`, it looks at that one's samples at its
 * present copy count, and marks the tests that need more. */
static enum standing look_at(const struct experiment *experiment, const struct run_set runs[SIDES],
			     size_t later_sections, const struct side *side, bool *is_open)
{
	static const struct baseline NO_INDEX;
	struct compare_options options = experiment->options;

	options.baseline = &NO_INDEX;
	options.later_sections = later_sections;

	struct comparison *const comparison = make_comparison(runs, &options);
	enum standing most =
		comparison_is_spoiled(comparison) ? STANDING_SETTLES_ALL : STANDING_SETTLED;

	for (const struct change *change = comparison->changes;
	     change < comparison->changes + comparison->change_count; change++) {
		const enum standing standing = experiment->standing_of(change, experiment->job);

		if (!change->estimate.known || (side != NULL && change->copies != side->copies))
			continue;
		if (side != NULL && standing == STANDING_OPEN &&
		    !is_exhausted(&change->estimate.contrast))
			keep_open(side, change->test, is_open);
		most = standing > most ? standing : most;
	}
	comparison_free(comparison);
	return most;
}

bool judge_samples_so_far(void *context, const struct side sides[SIDES], size_t later_sections,
			  bool *is_open)
{
	struct run *runs[SIDES] = {read_saved_run(sides[OLD].file_name),
				   read_saved_run(sides[NEW].file_name)};
	const enum standing standing = look_at(
		context,
		(const struct run_set[SIDES]){{&runs[OLD], .count = 1}, {&runs[NEW], .count = 1}},
		later_sections, &sides[OLD], is_open);

	run_free(runs[OLD]);
	run_free(runs[NEW]);
	return standing != STANDING_SETTLES_ALL;
}

static bool is_spoiled(const struct experiment *experiment)
{
	struct comparison *const comparison =
		make_comparison(experiment->runs, &experiment->options);
	const bool is = comparison_is_spoiled(comparison);

	comparison_free(comparison);
	return is;
}

bool has_enough_runs(const struct experiment *experiment)
{
	const size_t pairs = experiment->runs[OLD].count;

	if (pairs == 0 || pairs != experiment->runs[NEW].count)
		return false;
	if (pairs >= experiment->most_pairs)
		return true;
	return experiment->first_look > 0 && is_look(pairs, experiment->first_look)
		       ? look_at(experiment, experiment->runs, 0, NULL, NULL) != STANDING_OPEN
		       : is_spoiled(experiment);
}
