/* Things with names, which vanish however the test ends. A copy has one of them at most. */
#ifndef KINDEX_HARNESS_SCRATCH_H
#define KINDEX_HARNESS_SCRATCH_H

#include "base/janitor.h"
#include "loop.h"

/* Both give an open folder under UB_TMPDIR, TMPDIR or /tmp: this copy's, or that of all copies. */
int scratch_own_folder(void);
int scratch_shared_folder(void);

/* A System V message queue, a semaphore, or a key for segments. */
int scratch_ipc(enum janitor_duty duty);

/* For `tear_down`, so that it has gone when the program ends. */
void scratch_remove(void);

#endif
