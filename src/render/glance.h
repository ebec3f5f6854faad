/* The rows of a comparison that are shown one by one, and the rest in a few lines. */
#ifndef KINDEX_RENDER_GLANCE_H
#define KINDEX_RENDER_GLANCE_H

#include "render/format.h"

struct glance {
	bool is_whole; /* it has every row, in the comparison's order */
	const struct change *
		*rows; /* otherwise those that changed or may have, the largest first */
	size_t count;
	struct words rest; /* a line for each suite */
	size_t rest_counts[VERDICT_SLOWER + 1];
};

/* A default run's rows, and a few more. */
enum { SCREEN_ROWS = 16 };

/* It is whole up to `most_rows`, and with -v. */
struct glance glance_at(const struct comparison *comparison, size_t most_rows, enum detail detail);
void glance_free(struct glance *glance);

/* For a list that is cut short, where gains must not crowd a loss out. */
void glance_put_losses_first(struct glance *glance);

/* On the heap, as are the rest. "pipe", or "pipe -c 2". */
char *row_name(const struct change *change);

/* "slower: pipe -10.0%, spawn -4.1%.", with the largest changes. */
char *result_sentence(const struct comparison *comparison);

/* The rows in which lower is better. */
size_t glance_costs(const struct glance *glance);

/* Which way is better in these rows. */
char *direction_sentence(const struct glance *glance);

/* Pictures of the changes run from minus to plus this many percent. Wider intervals are cut. */
double glance_span(const struct glance *glance);

/* Where a percentage lies in such a picture, from 0 to 1. */
double place_in_span(double percent, double span);

#endif
