/* The words for which changed code ran. They are on the heap. */
#ifndef KINDEX_RENDER_COVERAGE_H
#define KINDEX_RENDER_COVERAGE_H

#include "render/format.h"

/* "The tests ran 33 of your 41 changed lines. Not run: ...". NULL if nothing is known, or nothing
 * has changed. */
char *coverage_sentence(const struct coverage *coverage, enum detail detail);

/* A function as its source names it. */
const char *source_name(const char *function);

#endif
