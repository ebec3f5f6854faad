/* Runs of a fleet, in which each host is compared with itself. */
#ifndef KINDEX_JUDGE_COMPARE_HOSTS_H
#define KINDEX_JUDGE_COMPARE_HOSTS_H

#include "judge/compare/comparison.h"

/* Fills in the comparison's hosts if all of its runs are from fleets of several hosts. Warns of
 * each that it leaves out. */
void hosts_match(struct comparison *comparison, bool across_machines);

bool hosts_leave_out(const struct comparison *comparison, const struct run *run);
void hosts_free(struct comparison *comparison);

#endif
