/* Progress on standard error: a bar on a terminal, plain lines otherwise. It changes
 * only between plans. There is one standard error, so there is one of these. */
#ifndef KINDEX_MEASURE_SCHEDULE_PROGRESS_H
#define KINDEX_MEASURE_SCHEDULE_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

void progress_begin(bool quiet, bool bar_allowed);

/* Both times are as planned; the time left is scaled by how the plan has held so far.
 * The run may go on for `optional_ns`, if that is longer. */
void progress_show(const char *stage, uint64_t done_ns, uint64_t left_ns, uint64_t optional_ns);

/* Takes the bar away, to make room for a message or the report. */
void progress_clear(void);

#endif
