/* Where the scheduler put context1's two processes. It is watched from outside, between slices,
 * since that program must stay as it is. */
#ifndef KINDEX_PLACEMENT_H
#define KINDEX_PLACEMENT_H

#include "agent/group.h"
#include "model/record/writer.h"

/* After set-up. Does nothing for another test. */
void placement_begin(struct group *group);

/* Adds to a slice record how many pairs were seen, and how many of them shared a CPU. */
void placement_write(const struct group *group, struct writer *out);

#endif
