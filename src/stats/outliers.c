#include "stats/outliers.h"

#include "base/base.h"

#include <math.h>
#include <stdlib.h>

enum { FEWEST_PEERS = 3 };

static const double NORMAL_MEDIAN_DEVIATION = 0.6745;
static const double MOST_SCORE = 3.5;
static const double LEAST_SHARE = 0.1;

static int by_size(const void *left, const void *right)
{
	const double first = *(const double *)left;
	const double second = *(const double *)right;

	return (first > second) - (first < second);
}

static double median_of(double *values, size_t count)
{
	if (count == 0)
		return NAN;
	qsort(values, count, sizeof *values, by_size);
	return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

struct crowd crowd_of(const double *values, size_t count)
{
	double *const known = allocate(count, sizeof *known);
	struct crowd crowd = {0};

	for (size_t i = 0; i < count; i++)
		if (!isnan(values[i]))
			known[crowd.count++] = log(values[i]);
	crowd.median = median_of(known, crowd.count);
	for (size_t i = 0; i < crowd.count; i++)
		known[i] = fabs(known[i] - crowd.median);
	crowd.deviation = median_of(known, crowd.count);
	free(known);
	return crowd;
}

bool is_outlier(const struct crowd *crowd, double value)
{
	const double distance = log(value) - crowd->median;

	return crowd->count >= FEWEST_PEERS && fabs(expm1(distance)) >= LEAST_SHARE &&
	       NORMAL_MEDIAN_DEVIATION * fabs(distance) > MOST_SCORE * crowd->deviation;
}
