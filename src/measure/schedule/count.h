/* --count: fixed numbers of loops, in guests whose clock counts instructions. */
#ifndef KINDEX_MEASURE_SCHEDULE_COUNT_H
#define KINDEX_MEASURE_SCHEDULE_COUNT_H

#include "measure/schedule/side.h"

/* The sides run at the same time, since neither can disturb the other's count. Closes the run
 * files' streams. True if all went well. */
bool count_run(struct side *sides, size_t side_count);

#endif
