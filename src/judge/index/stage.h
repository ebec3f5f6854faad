/* Runs awk and bc, one after another, over files with no name. A stage that is missing or fails
 * ends the program. Each takes over its input and gives its output, ready to be read. */
#ifndef KINDEX_JUDGE_INDEX_STAGE_H
#define KINDEX_JUDGE_INDEX_STAGE_H

#include "model/record/writer.h"

/* Closes the stream of records in `records` and gives it as a stage's input. */
int stage_input(struct writer *records);

#define RECORD_AWK "model/record/record.awk"

/* `scripts` are paths under `root`/src, and end with NULL. */
int stage_awk(const char *root, const char *const *scripts, const char *variable, int input);
int stage_bc(int input);

#endif
