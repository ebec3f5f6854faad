/* Results and changes as the test cases that JUnit and TAP know. They fail when the exit status
 * does. */
#ifndef KINDEX_CHECKS_H
#define KINDEX_CHECKS_H

#include "judge/analyse/report.h"
#include "judge/series.h"

enum outcome { OUTCOME_PASSED, OUTCOME_SKIPPED, OUTCOME_FAILED, OUTCOME_ERROR, OUTCOMES };

struct checks {
	struct check {
		char *name; /* each is unique */
		enum outcome outcome;
		char *text;
	} * items;
	size_t count;
	struct words remarks;
};

struct checks checks_of_reports(struct report *const *reports, size_t count);
struct checks checks_of_comparison(const struct comparison *comparison);
struct checks checks_of_series(const struct patch_series *series);
struct checks checks_of_failure(const struct words *complaints);
void checks_free(struct checks *checks);

#endif
