/* The charts of a run's page. Each prints nothing where the run has nothing for it. */
#ifndef KINDEX_RUN_CHARTS_H
#define KINDEX_RUN_CHARTS_H

#include "judge/analyse/report.h"

#include <stdio.h>

void print_slice_charts(const struct run *run, const struct table *table, FILE *out);
void print_curve_chart(const struct run *run, const struct table *table, FILE *out);
void print_scaling_charts(const struct report *report, FILE *out);

#endif
