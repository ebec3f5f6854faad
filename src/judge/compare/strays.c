/* What earlier tests leave in an allocator can last for a whole boot, and pass for a difference
 * between the kernels. So a count that moved for no cause in the change needs a second boot. */
#include "judge/compare/internal.h"

#include <math.h>

static bool leads_to_the_change(const struct change *change, const struct words *differing)
{
	const struct explanation *const explanation = &change->explanation;

	return (leading_line(change) != NULL && leading_line(change)->is_in_diff) ||
	       (explanation->cause_count > 0 &&
		words_find_sorted(differing, explanation->causes[0].name) != SIZE_MAX);
}

static size_t boots_with(const struct run_set *side, const struct change *change)
{
	size_t boots = 0;

	for (size_t i = 0; i < side->count; i++)
		boots += measured_series(side->runs[i], change->test, change->copies) != NULL;
	return boots;
}

static bool may_be_of_one_boot(const struct comparison *comparison, const struct change *change)
{
	return change->is_stray &&
	       as_percent(fabs(change->estimate.interval.centre)) <
		       METRIC_TABLE[change_own_metric(change)].stray_percent &&
	       (boots_with(&comparison->sides[OLD], change) == 1 ||
		boots_with(&comparison->sides[NEW], change) == 1);
}

void doubt_strays(struct comparison *comparison)
{
	if (comparison->change_count == 0)
		return;

	const struct kernel_code *const old = &comparison->sides[OLD].runs[0]->code;
	const struct kernel_code *const new = &comparison->sides[NEW].runs[0]->code;
	const bool knows_the_change = old->function_count > 0 && new->function_count > 0 &&
				      !sides_differ_in(comparison->sides, "boot_arguments");
	const struct change *const end = comparison->changes + comparison->change_count;
	struct words differing = code_differences(old, new);
	struct note doubted = {.kind = NOTE_ONE_BOOT};

	for (struct change *change = comparison->changes; change < end; change++)
		change->is_stray = change_has_moved(change) && change->explanation.is_known &&
				   !leads_to_the_change(change, &differing);
	for (struct change *change = comparison->changes; change < end && knows_the_change;
	     change++) {
		/* A larger move with the same cause vouches for it. */
		if (!may_be_of_one_boot(comparison, change) ||
		    (change->echo_of != NULL && !may_be_of_one_boot(comparison, change->echo_of)))
			continue;
		change->verdict = VERDICT_INCONCLUSIVE;
		note_list_test(&doubted, change->test, 0);
	}
	for (struct change *change = comparison->changes; change < end; change++)
		if (change->echo_of != NULL && !change_has_moved(change->echo_of))
			change->echo_of = NULL;
	if (doubted.test_count > 0)
		note(&comparison->warnings, doubted);
	words_free(&differing);
}

struct words stray_tests(const struct comparison *comparison, bool may_stop)
{
	const struct change *const end = comparison->changes + comparison->change_count;
	struct words tests = {0};

	for (const struct change *change = comparison->changes; change < end && may_stop; change++)
		if (change->verdict == VERDICT_SLOWER && change->explanation.is_known &&
		    !change->is_stray)
			return tests;
	for (const struct change *change = comparison->changes; change < end; change++)
		if (change->is_stray)
			words_take_once(&tests, test_without_mode(change->test));
	return tests;
}
