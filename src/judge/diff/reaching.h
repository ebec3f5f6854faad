/* Chooses the tests that are worth counting for a change, from a count of the kernel before it. */
#ifndef KINDEX_JUDGE_DIFF_REACHING_H
#define KINDEX_JUDGE_DIFF_REACHING_H

#include "judge/sides.h"

/* The tests, without their modes, that ran any of those functions, inlined or not. The names are
 * sorted. Tests that spent the largest share in them come first. */
struct words tests_reaching(const struct run_set *survey, const struct words *functions);

/* Which of some functions ran at any time, and for whom. Both lists are sorted. */
struct entries {
	struct words functions;
	struct words tests; /* in their loops, or as they set up */
	bool is_at_boot;    /* or as any test is started */
};

/* The names are sorted. */
struct entries entries_into(const struct run_set *runs, const struct words *functions);
void entries_free(struct entries *entries);

#endif
