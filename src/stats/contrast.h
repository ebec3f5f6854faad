/* Student's t-test on one value for each independent unit: of two groups with a pooled variance, or
 * of one group of differences. */
#ifndef KINDEX_STATS_CONTRAST_H
#define KINDEX_STATS_CONTRAST_H

#include "stats/interval.h"

#include <stddef.h>
#include <stdint.h>

/* With fewer units than this in a group, on average, their variance may be assumed. */
enum { FEWEST_UNITS = 3, GROUPS = 2 };

struct observation {
	uint64_t unit; /* those of one unit are averaged */
	double value;
	double least_variance; /* that its own samples imply */
	/* The next two are the assumption. If either is NAN, there is none. */
	struct variance usual; /* between the observations of one unit */
	double allowance;      /* the standard deviation between units */
};

struct observations {
	struct observation *items;
	size_t count;
};

struct contrast {
	double difference; /* the second group's mean less the first's */
	double highest;    /* the same for the second group's highest unit */
	size_t units[GROUPS];
	struct variance variance; /* of the difference */
	double least_variance;
	double allowance;
	double expected; /* the variance by the assumption alone */
	bool has_few_units;
	bool is_assumed;
};

/* If the first group is empty, the second is held against zero. It sorts both. */
struct contrast contrast_of(const struct observations groups[GROUPS], bool may_assume);

/* What the variance would be if each group had at least that many units. */
struct variance contrast_variance_at(const struct contrast *contrast, double units);

#endif
