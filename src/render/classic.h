/* Feeds a report to the awk programs that lay out the two classic texts. */
#ifndef KINDEX_CLASSIC_H
#define KINDEX_CLASSIC_H

#include "judge/analyse/report.h"

#include <stdio.h>

enum layout { LAYOUT_UNIXBENCH, LAYOUT_BYTE_3_11 };
enum detail { DETAIL_USUAL, DETAIL_BRIEF, DETAIL_FULL };

void render_classic(const struct report *report, enum layout layout, enum detail detail,
		    const char *root, FILE *out);

#endif
