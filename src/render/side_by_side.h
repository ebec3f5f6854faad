#ifndef KINDEX_SIDE_BY_SIDE_H
#define KINDEX_SIDE_BY_SIDE_H

#include "judge/analyse/report.h"

#include <stdio.h>

/* A column for each report, and a block of rows for each copy count that any of them has. */
void render_side_by_side(struct report *const *reports, size_t count, FILE *out);

#endif
