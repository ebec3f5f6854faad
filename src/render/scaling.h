/* The table that ends the report of `-c sweep`. */
#ifndef KINDEX_SCALING_H
#define KINDEX_SCALING_H

#include "judge/analyse/report.h"

#include <stdio.h>

void render_scaling(const struct report *report, FILE *out);

#endif
