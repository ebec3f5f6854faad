/* Has bc work out each index and the totals. No other code does that arithmetic. */
#ifndef KINDEX_JUDGE_INDEX_INDEX_H
#define KINDEX_JUDGE_INDEX_INDEX_H

#include "judge/analyse/report.h"

struct index_item {
	double rate;
	double baseline;
};

/* A time is turned over, so that a higher index is always better. */
struct index_item index_item_of(const struct test *test, double figure,
				const struct reference *reference);

void index_report(struct report *report, const char *root);

/* The score of these rates against these references. */
double index_score(const struct index_item *items, size_t count, double own_index,
		   const char *root);

/* Ends the program unless awk and bc work, so that no run is measured and then stranded. */
void index_check_tools(const char *root);

#endif
