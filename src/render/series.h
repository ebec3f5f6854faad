/* The words that the formats of a patch series share. They are on the heap. */
#ifndef KINDEX_RENDER_SERIES_H
#define KINDEX_RENDER_SERIES_H

#include "render/format.h"

/* A commit's, or the total's. */
struct series_row {
	char *id;
	char *subject;
	const char *verdict;
	struct words findings; /* a line for each test that moved, or why nothing is known */
	const struct cost *cost;
	bool is_plain; /* it moved no test, and no changed code was left out */
	char *advice;  /* how to measure what did not run, or NULL */
};

struct series_rows {
	char *title;
	struct series_row *rows; /* the total comes last */
	size_t count;
	struct words remarks;
};

struct series_rows series_rows_of(const struct patch_series *series, enum detail detail);
void series_rows_free(struct series_rows *rows);

#endif
