#ifndef KINDEX_UNIXBENCH_CSV_H
#define KINDEX_UNIXBENCH_CSV_H

#include "judge/analyse/report.h"

#include <stdio.h>

/* What UB_OUTPUT_CSV asks for: a row for each copy count, a column for each test. */
void render_unixbench_csv(const struct report *report, FILE *out);

#endif
