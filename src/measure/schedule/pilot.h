/* The start of a copy count: a short slice of each test, which also finds those to skip. */
#ifndef KINDEX_MEASURE_SCHEDULE_PILOT_H
#define KINDEX_MEASURE_SCHEDULE_PILOT_H

#include "measure/schedule/rounds.h"

/* Settles the shapes, which are the same on every side. False if the run cannot go on. */
bool pilot_open_section(struct rounds *rounds);

#endif
