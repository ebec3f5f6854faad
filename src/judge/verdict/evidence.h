/* The one test. A pairing gives it one value for each unit, and gets a change with its verdict. */
#ifndef KINDEX_JUDGE_VERDICT_EVIDENCE_H
#define KINDEX_JUDGE_VERDICT_EVIDENCE_H

#include "judge/verdict/change.h"

/* For one metric. It starts as zeros. Where the units are pairs, their differences stand as the new
 * side, and the old side stays empty. */
struct evidence {
	struct observations sides[SIDES];
	struct moments old_speeds;
	struct moments biases[SIDES][BIASES];
	double drift;
};

void evidence_add(struct evidence *evidence, int side, struct observation observation);

/* The change's intervals together miss with probability `alpha`, and there are none if that is NAN.
 * It frees the evidence. */
void evidence_judge(struct evidence evidence[METRICS], double alpha, struct change *change);

/* The same for runs that were measured apart from each other. The unit is the boot, unless all runs
 * are of one boot. */
void readings_judge(const struct readings sides[SIDES], double alpha, struct change *change);

/* The verdict that the change would have with that many units a side, if its estimates stayed. */
enum verdict verdict_with_units(const struct change *change, double units);

#endif
