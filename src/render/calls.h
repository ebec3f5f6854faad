/* The exact profile of one test in one counted run, and what its formats share. */
#ifndef KINDEX_RENDER_CALLS_H
#define KINDEX_RENDER_CALLS_H

#include "render/format.h"

/* "spawn on kernel 6.1.0, in instructions for one loop", on the heap. */
char *calls_title(const struct call_profile *profile);

/* Titles, and then a row for each function, for the others and for all. */
struct words calls_cells(const struct call_profile *profile, enum detail detail, size_t *columns);

/* The worst cache lines, and then the notes. */
struct words calls_sentences(const struct call_profile *profile, enum detail detail);

#endif
