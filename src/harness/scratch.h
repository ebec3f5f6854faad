/* Things with names, which vanish however the test ends. A copy has one of them at most. */
#ifndef KINDEX_HARNESS_SCRATCH_H
#define KINDEX_HARNESS_SCRATCH_H

#include "loop.h"

/* Both give an open folder under UB_TMPDIR, TMPDIR or /tmp: this copy's, or that of all copies. */
int scratch_own_folder(void);
int scratch_shared_folder(void);

/* A System V message queue. */
int scratch_queue(void);

/* For `tear_down`, so that it has gone when the program ends. */
void scratch_remove(void);

#endif
