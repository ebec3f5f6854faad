#ifndef KINDEX_JUDGE_COMPARE_ADVICE_H
#define KINDEX_JUDGE_COMPARE_ADVICE_H

#include "judge/compare/comparison.h"

/* Notes what the inconclusive rows could have shown, and what would settle them. */
void advise(struct comparison *comparison, const char *command);

#endif
