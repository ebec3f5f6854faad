/* Which tests two sides can be compared on, and why not on the others. */
#ifndef KINDEX_JUDGE_COMPARE_ROWS_H
#define KINDEX_JUDGE_COMPARE_ROWS_H

#include "judge/compare/comparison.h"

struct row {
	const struct test *test;
	uint64_t copies;
	struct finding findings[BASES];
};

struct rows {
	struct row *rows; /* those of one copy count stand together */
	size_t count;
	size_t section_count;
};

/* In the order of reports. Adds notes and warnings. The caller frees the rows. */
struct rows rows_choose(struct comparison *comparison);

#endif
