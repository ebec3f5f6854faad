/* When `ab` has measured a test enough. */
#ifndef KINDEX_MEASURE_SCHEDULE_STOCK_H
#define KINDEX_MEASURE_SCHEDULE_STOCK_H

#include "measure/schedule/alternate.h"
#include "measure/schedule/rounds.h"
#include "stats/moments.h"

enum figure { FIGURE_RATE, FIGURE_USER, FIGURE_SYSTEM, FIGURE_NET, FIGURES };

/* Of one test. It starts as zeros. */
struct stock {
	struct moments
		differences[FIGURES]; /* after the rate: what is derived from it, if anything */
	bool decided;
	bool found_bad; /* it has the loss that bisect hunts */
};

/* Takes in the round's samples and retires the tests that are decided. Gives whether to go on. */
bool stock_take(struct stock *stocks, struct rounds *rounds, const struct alternation *alternation);

#endif
