#include "stats/outliers.h"

#include "base/base.h"
#include "stats/order.h"

#include <math.h>
#include <stdlib.h>

enum { FEWEST_PEERS = 3 };

static const double MOST_SCORE = 3.5;
static const double LEAST_SHARE = 0.1;

struct peers peers_of(const double *values, size_t count)
{
	double *const known = allocate(count, sizeof *known);
	struct peers peers = {0};

	for (size_t i = 0; i < count; i++)
		if (!isnan(values[i]))
			known[peers.count++] = log(values[i]);
	peers.median = median_of(known, peers.count);
	for (size_t i = 0; i < peers.count; i++)
		known[i] = fabs(known[i] - peers.median);
	peers.deviation = median_of(known, peers.count);
	free(known);
	return peers;
}

bool is_outlier(const struct peers *peers, double value)
{
	const double distance = log(value) - peers->median;

	return peers->count >= FEWEST_PEERS && fabs(expm1(distance)) >= LEAST_SHARE &&
	       NORMAL_MEDIAN_DEVIATION * fabs(distance) > MOST_SCORE * peers->deviation;
}
