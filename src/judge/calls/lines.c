/* The cache lines of both sides, matched by their variables or else by their writers. */
#include "judge/calls/internal.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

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
static struct line_count *successor_of(struct explanation *explanation,
				       const struct shared_line *line)
{
	struct line_count *best = NULL;
	double best_likeness = 0;

	for (size_t i = 0; i < explanation->line_count; i++) {
		struct line_count *const known = &explanation->lines[i];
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

static struct line_count *line_like(struct explanation *explanation, const struct shared_line *line,
				    int side)
{
	for (size_t i = 0; i < explanation->line_count; i++) {
		struct line_count *const known = &explanation->lines[i];

		if (text_equal(known->variables, line->variables) &&
		    (line->variables != NULL || text_equal(known->writers, line->writers)))
			return known;
	}

	struct line_count *const successor = side == OLD ? successor_of(explanation, line) : NULL;

	if (successor != NULL)
		return successor;

	struct line_count *const added = APPEND(explanation->lines, explanation->line_count);

	*added = (struct line_count){text_copy(line->variables), text_copy(line->writers),
				     .readers = text_copy(line->readers)};
	return added;
}

static int by_difference(const void *left, const void *right)
{
	const struct line_count *const first = left;
	const struct line_count *const second = right;
	const double gap = difference_of(first->transfers) - difference_of(second->transfers);

	if (gap != 0)
		return gap > 0 ? -1 : 1;
	return strcmp(first->writers != NULL ? first->writers : "",
		      second->writers != NULL ? second->writers : "");
}

void explain_lines(const struct run_set sides[SIDES], const char *test,
		   struct explanation *explanation)
{
	/* The new side first, so that its functions are the ones that are named. */
	for (int side = NEW; side >= OLD; side--) {
		const double runs = counted_runs(&sides[side], test);

		for (size_t i = 0; i < sides[side].count; i++) {
			const struct series *const series =
				counted_series(sides[side].runs[i], test);

			for (size_t j = 0; series != NULL && j < series->tree.line_count; j++) {
				const struct shared_line *const line = &series->tree.lines[j];
				struct line_count *const sum = line_like(explanation, line, side);
				const double share = (double)series->tree.loops * runs;

				sum->transfers[side] += (double)line->transfers / share;
				sum->true_transfers[side] += (double)line->true_transfers / share;
			}
		}
	}
	if (explanation->line_count == 0)
		return;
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
