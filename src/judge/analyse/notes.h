#ifndef KINDEX_JUDGE_ANALYSE_NOTES_H
#define KINDEX_JUDGE_ANALYSE_NOTES_H

#include "judge/analyse/report.h"

/* Adds what a reader must know to an indexed report.  */
void notes_add(struct report *report);

/* What a reader must know of such figures, or NULL. */
const char *timing_caveat(enum timing timing);

#endif
