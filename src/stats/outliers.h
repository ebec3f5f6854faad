/* Values that stand apart from their peers. */
#ifndef KINDEX_OUTLIERS_H
#define KINDEX_OUTLIERS_H

#include <stdbool.h>
#include <stddef.h>

/* Of the logarithms of positive values. */
struct peers {
	size_t count;
	double median;
	double deviation; /* the median of the distances from it */
};

/* NAN values are left out. */
struct peers peers_of(const double *values, size_t count);

/* An outlier has a modified z-score (Iglewicz and Hoaglin) beyond 3.5. It must also be 10% from the
 * median, since among very like hosts a trifle would score that. */
bool is_outlier(const struct peers *peers, double value);

#endif
