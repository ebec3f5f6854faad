/* The tables of lmbench 1.0's summary, with a row for each run. */
#ifndef KINDEX_LMBENCH_H
#define KINDEX_LMBENCH_H

#include "judge/analyse/report.h"

#include <stdio.h>

void render_lmbench(struct report *const *reports, size_t count, FILE *out);

#endif
