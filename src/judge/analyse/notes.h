#ifndef KINDEX_JUDGE_ANALYSE_NOTES_H
#define KINDEX_JUDGE_ANALYSE_NOTES_H

#include "judge/analyse/report.h"

/* Adds what a reader must know to an indexed report.  */
void notes_add(struct report *report);

#endif
