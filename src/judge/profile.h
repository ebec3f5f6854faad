/* Where one test's loops go, ready to be laid out: by the plugin's counts, by perf's samples, or by
 * the difference between two sets of those. */
#ifndef KINDEX_JUDGE_PROFILE_H
#define KINDEX_JUDGE_PROFILE_H

#include "judge/calls/explanation.h"
#include "model/note.h"
#include "model/profile.h"

enum { SYSTEM_PART, USER_PART, CPU_PART, ELAPSED_PART, TIME_PARTS };

/* It borrows what it was made from. A single profile stands as the new side. */
struct profile_report {
	const char *test;
	const struct run *run;                /* if it was counted */
	const struct profile *sampled[SIDES]; /* otherwise */
	struct explanation explanation;
	struct function_count times[TIME_PARTS]; /* of one that was sampled, in nanoseconds */
	struct notes notes;
};

/* Its explanation is not known if the run has no counts of that test. */
struct profile_report profile_of_counts(const struct run *run, const char *test);

/* `old` may be NULL. Otherwise the two must be of the same work, each function's noise is its
 * sampling error, and the functions go from the greatest gain to the greatest loss. */
struct profile_report profile_of_samples(const struct profile *old, const struct profile *new,
					 struct error *error);

void profile_report_free(struct profile_report *report);

#endif
