/* What the formats for people say of a profile. */
#ifndef KINDEX_RENDER_PROFILE_H
#define KINDEX_RENDER_PROFILE_H

#include "render/format.h"

/* The caller takes over all three lists. */
struct profile_words {
	struct words titles; /* one for each side */
	struct words cells;  /* of a table, whose first row is titles */
	size_t columns;
	struct words sentences; /* the worst cache lines, and then the notes */
};

struct profile_words profile_words_of(const struct profile_report *report, enum detail detail);

#endif
