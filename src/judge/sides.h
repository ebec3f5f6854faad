/* The two sides of anything that is compared. */
#ifndef KINDEX_JUDGE_SIDES_H
#define KINDEX_JUDGE_SIDES_H

#include "base/words.h"
#include "model/run/run.h"

enum { OLD, NEW, SIDES };

static inline const char *side_name(int side)
{
	return side == OLD ? "old" : "new";
}

struct run_set {
	struct run **runs;
	size_t count;
	struct words failures; /* of hosts and boots that left no run */
	uint64_t lost_boot;    /* the number of one that has just failed, or 0 */
};

#endif
