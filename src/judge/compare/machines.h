/* What differs between the machines of two sides, and what in them calls for a warning. */
#ifndef KINDEX_JUDGE_COMPARE_MACHINES_H
#define KINDEX_JUDGE_COMPARE_MACHINES_H

#include "judge/compare/comparison.h"

/* False, with a warning, if counts would be compared with times. */
bool compare_timings(struct comparison *comparison);

void compare_machines(struct comparison *comparison, bool across_machines);

bool have_other_cpus(const struct run_set *sides);

/* The distinct values of a fact in a set of runs, joined, on the heap. */
char *set_fact(const struct run_set *set, const char *name);

size_t set_boot_count(const struct run_set *set);

#endif
