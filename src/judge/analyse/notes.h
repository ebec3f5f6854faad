#ifndef KINDEX_JUDGE_ANALYSE_NOTES_H
#define KINDEX_JUDGE_ANALYSE_NOTES_H

#include "judge/analyse/report.h"

/* Adds what a reader must know to an indexed report. Harnesses scan the text, so a note never
 * holds a test's label, "lps", "Index Score" or three bare numbers in a row. */
void notes_add(struct report *report);

/* What a reader must know of such figures, or NULL. */
const char *timing_caveat(enum timing timing);

#endif
