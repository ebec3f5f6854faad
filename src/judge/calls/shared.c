/* The cache lines and the locks of both sides, matched by their variables or else by their writers.
 */
#include "judge/calls/internal.h"

#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

static size_t names_in_common(const char *first, const char *second)
{
	struct words own = words_between(first != NULL ? first : "", ",");
	struct words others = words_between(second != NULL ? second : "", ",");
	const size_t count = words_in_common(&own, &others);

	words_free(&own);
	words_free(&others);
	return count;
}

/* An old line's writers may have been renamed since. It is then taken for the new line that has
 * most of them, and of several for the busiest. */
static struct shared_count *successor_of(struct shared_count *busiest, size_t count,
					 const struct shared_count *line)
{
	struct shared_count *best = NULL;
	double best_likeness = 0;

	for (struct shared_count *known = busiest; known < busiest + least(count, MOST_CANDIDATES);
	     known++) {
		const size_t common = known->variables != NULL
					      ? names_in_common(known->variables, line->variables)
				      : line->variables != NULL
					      ? 0
					      : names_in_common(known->writers, line->writers);
		const double likeness = (double)common * known->figures[SHARED_TRANSFERS][NEW];

		if (likeness > best_likeness) {
			best_likeness = likeness;
			best = known;
		}
	}
	return best;
}

static int by_identity(const struct shared_count *first, const struct shared_count *second)
{
	return first->variables != NULL || second->variables != NULL
		       ? text_order(first->variables, second->variables)
		       : text_order(first->writers, second->writers);
}

static int busiest_first(const void *left, const void *right)
{
	const double gap = ((const struct shared_count *)left)->figures[SHARED_TRANSFERS][NEW] -
			   ((const struct shared_count *)right)->figures[SHARED_TRANSFERS][NEW];

	return gap != 0 ? (gap < 0) - (gap > 0) : by_identity(left, right);
}

/* The new side comes first, so that its functions are the ones that are named. */
static int alike_together(const void *left, const void *right)
{
	return by_identity(left, right) != 0 ? by_identity(left, right)
					     : busiest_first(left, right);
}

/* Adds each line to the kept one that it matches, or else keeps it. */
static void merge_lines(struct shared_counts *list, bool by_successor)
{
	struct shared_count *const lines = list->items;
	size_t kept = 0;

	qsort(lines, list->count, sizeof *lines, by_successor ? busiest_first : alike_together);
	for (struct shared_count *line = lines; line < lines + list->count; line++) {
		struct shared_count *const sum =
			by_successor ? (line->figures[SHARED_TRANSFERS][NEW] == 0
						? successor_of(lines, kept, line)
						: NULL)
			: kept > 0 && by_identity(&lines[kept - 1], line) == 0 ? &lines[kept - 1]
									       : NULL;

		for (enum shared_figure figure = 0; figure < SHARED_FIGURES && sum != NULL;
		     figure++)
			for (int side = OLD; side < SIDES; side++)
				sum->figures[figure][side] =
					by_successor && figure >= SHARED_HOTTEST
						? fmax(sum->figures[figure][side],
						       line->figures[figure][side])
						: sum->figures[figure][side] +
							  line->figures[figure][side];
		if (sum != NULL)
			shared_count_free(line);
		else
			lines[kept++] = *line;
	}
	list->count = kept;
}

void shared_count_free(struct shared_count *line)
{
	free(line->variables);
	free(line->writers);
	free(line->readers);
	free(line->source);
}

/* A lock matters by how long it is held, and a line by its transfers. */
static const double *size_of(const struct shared_count *item)
{
	const double *const held = item->figures[SHARED_HELD];

	return held[OLD] + held[NEW] > 0 ? held : item->figures[SHARED_TRANSFERS];
}

static int most_grown_first(const void *left, const void *right)
{
	const double gap = difference_of(size_of(left)) - difference_of(size_of(right));

	return gap != 0 ? (gap < 0) - (gap > 0) : by_identity(left, right);
}

static int most_shrunk_first(const void *left, const void *right)
{
	return -most_grown_first(left, right);
}

static void add_tree(struct shared_counts *list, const struct call_tree *tree,
		     enum sharing_kind kind, int side, double runs)
{
	for (size_t i = 0; i < tree->shared[kind].count; i++) {
		const struct shared *const item = &tree->shared[kind].items[i];
		struct shared_count *const added = APPEND(list->items, list->count);

		*added = (struct shared_count){text_copy(item->variables), text_copy(item->writers),
					       .readers = text_copy(item->readers)};
		if (item->at != NO_PLACE) {
			const struct place *const place =
				code_telling_place(tree->code, (uint32_t)item->at);

			added->source = text_format("%s:%zu", place->file, (size_t)place->line);
		}
		for (enum shared_figure figure = 0; figure < SHARED_FIGURES; figure++)
			added->figures[figure][side] =
				call_tree_per_loop(tree, item->figures[figure]) / runs;
	}
}

void explain_shared(const struct trees sides[SIDES], struct explanation *explanation,
		    double direction)
{
	for (enum sharing_kind kind = 0; kind < SHARING_KINDS; kind++) {
		struct shared_counts *const list = &explanation->shared[kind];

		for (int side = OLD; side < SIDES; side++)
			for (size_t i = 0; i < sides[side].count; i++)
				add_tree(list, sides[side].items[i], kind, side,
					 (double)sides[side].count);
		if (list->count == 0)
			continue;
		merge_lines(list, false);
		merge_lines(list, true);
		qsort(list->items, list->count, sizeof *list->items,
		      direction > 0 ? most_grown_first : most_shrunk_first);
	}
}

const struct shared_count *hottest_of(const struct explanation *explanation, enum sharing_kind kind,
				      int side)
{
	const struct shared_counts *const list = &explanation->shared[kind];
	const enum shared_figure figure = kind == SHARED_LOCK ? SHARED_HELD : SHARED_HOTTEST;
	size_t hottest = 0;

	for (size_t i = 1; i < list->count; i++)
		if (list->items[i].figures[figure][side] >
		    list->items[hottest].figures[figure][side])
			hottest = i;
	return list->count > 0 && list->items[hottest].figures[figure][side] > 0
		       ? &list->items[hottest]
		       : NULL;
}

bool is_false_sharing(const struct shared_count *line)
{
	const double *const transfers = line->figures[SHARED_TRANSFERS];
	const int side = transfers[NEW] >= transfers[OLD] ? NEW : OLD;

	return 2 * line->figures[SHARED_TRUE][side] < transfers[side];
}
