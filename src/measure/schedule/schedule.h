/* A run of one side. */
#ifndef KINDEX_MEASURE_SCHEDULE_SCHEDULE_H
#define KINDEX_MEASURE_SCHEDULE_SCHEDULE_H

#include "measure/schedule/side.h"

/* Measures every copy count and closes the run file's stream. True if all went well. */
bool schedule_run(struct side *side);

#endif
