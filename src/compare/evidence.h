/* From the runs of two sides to an interval for one test. */
#ifndef KINDEX_EVIDENCE_H
#define KINDEX_EVIDENCE_H

#include "compare/comparison.h"

/* NULL unless the run has a result for that test at that copy count. */
const struct series *measured_series(const struct run *run, const char *test, uint64_t copies);

/* The other side of the same `ab`, or NULL. */
const struct run *partner_in(const struct run_set *set, const struct run *run);

/* Both sides must have a result. Adds notes on what it assumed. */
void weigh_evidence(struct comparison *comparison, const char *test, uint64_t copies, double alpha,
		    struct finding findings[BASES]);

#endif
