/* Where the level of a series changes. See docs/methods.md. */
#ifndef KINDEX_STEPS_H
#define KINDEX_STEPS_H

#include <stddef.h>

struct level {
	size_t first; /* the place of its first value */
	double mean;
};

struct levels {
	struct level *items; /* at least one, on the heap */
	size_t count;
	double spread; /* the standard deviation around them, or NAN */
};

/* Of one or more logarithms. A flat series gets a second level with probability below `alpha`.
 * `least_spread` is for values that were rounded, and so may tie. */
struct levels find_levels(const double *values, size_t count, double alpha, double least_spread);

#endif
