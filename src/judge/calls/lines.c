/* The cache lines of both sides, matched by their variables or else by their writers. */
#include "judge/calls/internal.h"

#include "base/number.h"
#include "base/text.h"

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
static struct line_count *successor_of(struct line_count *busiest, size_t count,
				       const struct line_count *line)
{
	struct line_count *best = NULL;
	double best_likeness = 0;

	for (struct line_count *known = busiest; known < busiest + least(count, MOST_CANDIDATES);
	     known++) {
		const size_t common = known->variables != NULL
					      ? names_in_common(known->variables, line->variables)
				      : line->variables != NULL
					      ? 0
					      : names_in_common(known->writers, line->writers);
		const double likeness = (double)common * known->transfers[NEW];

		if (likeness > best_likeness) {
			best_likeness = likeness;
			best = known;
		}
	}
	return best;
}

static int by_identity(const struct line_count *first, const struct line_count *second)
{
	return first->variables != NULL || second->variables != NULL
		       ? text_order(first->variables, second->variables)
		       : text_order(first->writers, second->writers);
}

static int busiest_first(const void *left, const void *right)
{
	const double gap = ((const struct line_count *)left)->transfers[NEW] -
			   ((const struct line_count *)right)->transfers[NEW];

	return gap != 0 ? (gap < 0) - (gap > 0) : by_identity(left, right);
}

/* The new side comes first, so that its functions are the ones that are named. */
static int alike_together(const void *left, const void *right)
{
	return by_identity(left, right) != 0 ? by_identity(left, right)
					     : busiest_first(left, right);
}

/* Adds each line to the kept one that it matches, or else keeps it. */
static void merge_lines(struct explanation *explanation, bool by_successor)
{
	struct line_count *const lines = explanation->lines;
	size_t kept = 0;

	qsort(lines, explanation->line_count, sizeof *lines,
	      by_successor ? busiest_first : alike_together);
	for (struct line_count *line = lines; line < lines + explanation->line_count; line++) {
		struct line_count *const sum =
			by_successor ? (line->transfers[NEW] == 0 ? successor_of(lines, kept, line)
								  : NULL)
			: kept > 0 && by_identity(&lines[kept - 1], line) == 0 ? &lines[kept - 1]
									       : NULL;

		for (int side = OLD; side < SIDES && sum != NULL; side++) {
			sum->transfers[side] += line->transfers[side];
			sum->true_transfers[side] += line->true_transfers[side];
		}
		if (sum != NULL)
			line_count_free(line);
		else
			lines[kept++] = *line;
	}
	explanation->line_count = kept;
}

void line_count_free(struct line_count *line)
{
	free(line->variables);
	free(line->writers);
	free(line->readers);
}

static int by_difference(const void *left, const void *right)
{
	const struct line_count *const first = left;
	const struct line_count *const second = right;
	const double gap = difference_of(first->transfers) - difference_of(second->transfers);

	if (gap != 0)
		return gap > 0 ? -1 : 1;
	return text_order(first->writers, second->writers);
}

void explain_lines(const struct trees sides[SIDES], struct explanation *explanation)
{
	for (int side = OLD; side < SIDES; side++) {
		for (size_t i = 0; i < sides[side].count; i++) {
			const struct call_tree *const tree = sides[side].items[i];

			for (size_t j = 0; j < tree->line_count; j++) {
				const struct shared_line *const line = &tree->lines[j];
				struct line_count *const added =
					APPEND(explanation->lines, explanation->line_count);

				*added = (struct line_count){text_copy(line->variables),
							     text_copy(line->writers),
							     .readers = text_copy(line->readers)};
				added->transfers[side] = call_tree_per_loop(tree, line->transfers) /
							 (double)sides[side].count;
				added->true_transfers[side] =
					call_tree_per_loop(tree, line->true_transfers) /
					(double)sides[side].count;
			}
		}
	}
	if (explanation->line_count == 0)
		return;
	merge_lines(explanation, false);
	merge_lines(explanation, true);
	qsort(explanation->lines, explanation->line_count, sizeof *explanation->lines,
	      by_difference);
	/* Those that moved as the whole did come first. */
	for (size_t i = 0;
	     difference_of(explanation->totals) < 0 && i < explanation->line_count / 2; i++) {
		const struct line_count first = explanation->lines[i];

		explanation->lines[i] = explanation->lines[explanation->line_count - 1 - i];
		explanation->lines[explanation->line_count - 1 - i] = first;
	}
}

bool is_false_sharing(const struct line_count *line)
{
	const int side = line->transfers[NEW] >= line->transfers[OLD] ? NEW : OLD;

	return 2 * line->true_transfers[side] < line->transfers[side];
}
