/* The records before the first section, from what the agent tells of its machine and its tests. */
#ifndef KINDEX_MEASURE_SCHEDULE_HEAD_H
#define KINDEX_MEASURE_SCHEDULE_HEAD_H

#include "measure/schedule/side.h"

/* Also picks the side's tests. Check the link's failure. */
void head_compose(struct side *side, uint64_t patience_ns);

#endif
