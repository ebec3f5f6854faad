/* A running mean and standard deviation, by Welford's method. */
#ifndef KINDEX_MOMENTS_H
#define KINDEX_MOMENTS_H

#include <stddef.h>

struct moments {
	size_t count;
	double mean;
	double squares; /* of the distances from the mean */
};

void moments_add(struct moments *moments, double value);

/* The sample standard deviation; NAN for fewer than two values. */
double moments_deviation(const struct moments *moments);

#endif
