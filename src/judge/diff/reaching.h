/* Chooses the tests that are worth counting for a change, from a count of the kernel before it. */
#ifndef KINDEX_JUDGE_DIFF_REACHING_H
#define KINDEX_JUDGE_DIFF_REACHING_H

#include "judge/sides.h"

/* The tests, without their modes, that ran any of those functions, inlined or not. The names are
 * sorted. Tests that spent the largest share in them come first. */
struct words tests_reaching(const struct run_set *survey, const struct words *functions);

/* Whether one of them ran, but only as the kernel booted or a test set up. What it leaves behind
 * may slow any test. */
bool any_only_prepares(const struct run_set *survey, const struct words *functions);

#endif
