/* From the runs of two sides to an interval for one test. */
#ifndef KINDEX_JUDGE_COMPARE_EVIDENCE_H
#define KINDEX_JUDGE_COMPARE_EVIDENCE_H

#include "judge/compare/comparison.h"

/* One row. Its interval may miss with probability `alpha`. */
struct question {
	const struct test *test;
	uint64_t copies;
	double alpha;
};

/* The other side of the same `ab`, or NULL. */
const struct run *partner_in(const struct run_set *set, const struct run *run);

/* Both sides must have a result. Adds notes on what it assumed. */
void weigh_evidence(struct comparison *comparison, const struct question *question,
		    struct finding findings[BASES]);

/* The methods that it picks from: pairs.c, across_hosts.c, and separate.c for the last two. */
struct finding weigh_pairs(struct comparison *comparison, const struct question *question);
struct finding weigh_hosts(struct comparison *comparison, const struct question *question);
struct finding weigh_counts(struct comparison *comparison, const struct question *question);
void weigh_runs(struct comparison *comparison, const struct question *question,
		struct finding findings[BASES]);

/* `old_rate` is a logarithm. */
struct finding finding_of(double old_rate, struct interval interval);

/* The standard deviation that timed boots are assumed to have, when there are too few to tell. */
double allowance_of(const struct comparison *comparison);
void note_assumption(struct comparison *comparison, const char *units);

#endif
