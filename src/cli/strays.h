/* What earlier tests leave in an allocator can last for a whole boot, and pass for a difference
 * between the kernels. So a count that moved for no cause in the change needs a second boot. */
#ifndef KINDEX_CLI_STRAYS_H
#define KINDEX_CLI_STRAYS_H

#include "judge/compare/comparison.h"

/* The tests of those rows. `differing` are the functions whose code does, sorted. With `may_stop`
 * there are none if a loss in the change settles the verdict. */
struct words stray_tests(const struct comparison *comparison, const struct words *differing,
			 bool may_stop);

#endif
