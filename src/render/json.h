#ifndef KINDEX_JSON_H
#define KINDEX_JSON_H

#include "judge/analyse/report.h"

#include <stdio.h>

/* One report is an object; several are an array of them. */
void render_json(struct report *const *reports, size_t count, FILE *out);

#endif
