#include "cli/strays.h"

#include "render/finding.h"

static bool leads_to_the_change(const struct change *change, const struct words *differing)
{
	const struct explanation *const explanation = &change->explanation;

	return (leading_line(change) != NULL && leading_line(change)->is_in_diff) ||
	       (explanation->cause_count > 0 &&
		words_find_sorted(differing, explanation->causes[0].name) != SIZE_MAX);
}

struct words stray_tests(const struct comparison *comparison, const struct words *differing,
			 bool may_stop)
{
	const struct change *const end = comparison->changes + comparison->change_count;
	struct words tests = {0};

	for (const struct change *change = comparison->changes; change < end && may_stop; change++)
		if (change->verdict == VERDICT_SLOWER && leads_to_the_change(change, differing))
			return tests;
	for (const struct change *change = comparison->changes; change < end; change++)
		if (change_has_moved(change) && change->explanation.is_known &&
		    !leads_to_the_change(change, differing))
			words_take_once(&tests, test_without_mode(change->test));
	return tests;
}
