/* Chooses the tests that are worth counting for a change, from a count of the kernel before it. */
#ifndef KINDEX_JUDGE_DIFF_REACHING_H
#define KINDEX_JUDGE_DIFF_REACHING_H

#include "judge/sides.h"

/* The tests, without their modes, that ran any of those functions, inlined or not. The names are
 * sorted. Tests that spent the largest share in them come first. */
struct words tests_reaching(const struct run_set *survey, const struct words *functions);

/* Those of the sorted functions that ran at any time, also at boot or in a test's set-up. */
struct words functions_entered(const struct run_set *runs, const struct words *functions);

#endif
