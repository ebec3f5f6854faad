/* Has bc work out each index and the totals. No other code does that arithmetic. */
#ifndef KINDEX_JUDGE_INDEX_INDEX_H
#define KINDEX_JUDGE_INDEX_INDEX_H

#include "model/run/run.h"

/* Where a score stands among tests. */
#define SCORE_NAME "score"
#define SCORE_PER_GHZ_NAME "score_per_ghz"

struct totals {
	uint64_t items;
	double sum;
	double average;
	double score;
};

/* Figures that are totalled together. It starts as zeros, and its items are on the heap. */
struct index_set {
	struct index_item {
		double rate;
		double baseline;
		double index;
	} * items;
	size_t count;
	struct totals totals;
};

/* A time is turned over, so that a higher index is always better. */
void index_add(struct index_set *set, const struct test *test, double figure,
	       const struct reference *reference);

/* Fills in every index and the totals. `own_index` is what the baseline itself scores. */
bool index_work_out(struct index_set *sets, size_t count, double own_index, struct error *error);

/* Whether awk and bc work. Asked first, so that no run is measured and then stranded. */
bool index_check_tools(struct error *error);

#endif
