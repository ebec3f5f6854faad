/* What the tests outside the suite `index` have on top of loop.h. It is kept out of the harness,
 * since all of that is part of the programs that the index times. */
#ifndef KINDEX_HARNESS_KIT_KIT_H
#define KINDEX_HARNESS_KIT_KIT_H

#include "loop.h"

#include <stddef.h>

/* A test that defines none is shown in loops a second, and runs in slices. */
struct traits {
	char unit[8];  /* ns, us, ms or s for the time of one loop; anything else is for each second
			*/
	double scale;  /* for the latter: how much of it one loop does; 0 means 1 */
	bool unsliced; /* it fills caches or memory, so each sample runs whole and alone */
};

extern const struct traits TRAITS;

/* Ends the test as one that this machine cannot run. For set-up only. */
_Noreturn void loop_skip(const char *reason);
_Noreturn void loop_skip_call(const char *call, int error);

/* For a call in set-up that some kernels lack or forbid. */
int must_or_skip(long result, const char *call);

/* This copy's number, from 0, and how many there are. */
uint64_t kit_copy(void);
uint64_t kit_copies(void);

#endif
