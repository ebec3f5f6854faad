/* Finds the runs that a word on the command line means. */
#ifndef KINDEX_RUN_SETS_H
#define KINDEX_RUN_SETS_H

#include "judge/compare/comparison.h"

/* `word` is a run file, a folder of them, or a label under `results`. A run that the set has
 * already is not added again. Finding none ends the program. */
void run_set_add(struct run_set *set, const char *word, const char *results);

void run_set_free(struct run_set *set);

#endif
