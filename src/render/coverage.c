#include "render/coverage.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Braces and empty lines may lie inside a range. */
enum { MOST_NAMED = 6, LONGEST_GAP = 3 };

const char *source_name(const char *function)
{
	return text_starts_with(function, "__do_sys_") ||
			       text_starts_with(function, "__do_compat_sys_")
		       ? function + strlen("__do_")
		       : function;
}

/* "fs/splice.c:1310-1322, 1340" */
static char *lines_words(const struct covered *covered)
{
	char *words = text_copy(covered->file);

	for (size_t first = 0, last = 0; first < covered->count; first = ++last) {
		while (last + 1 < covered->count &&
		       covered->lines[last + 1] <= covered->lines[last] + LONGEST_GAP)
			last++;
		join_take(&words, first == 0 ? ":" : ", ",
			  text_format("%" PRIu32, covered->lines[first]));
		if (last > first)
			join_take(&words, "-", text_format("%" PRIu32, covered->lines[last]));
	}
	return words;
}

static char *covered_words(const struct covered *covered)
{
	char *const lines = covered->file != NULL ? lines_words(covered) : NULL;
	char *words = covered->function == NULL ? text_copy(lines)
		      : lines == NULL
			      ? text_copy(covered->function)
			      : text_format("%s (%s)", source_name(covered->function), lines);

	if (covered->lacking != NULL)
		join_onto(&words, ", which needs ", covered->lacking);
	free(lines);
	return words;
}

static void join_list(char **sentence, const char *lead, const struct covered_list *list,
		      enum detail detail)
{
	const size_t shown =
		detail == DETAIL_FULL || list->count <= MOST_NAMED + 1 ? list->count : MOST_NAMED;

	for (size_t i = 0; i < shown; i++)
		join_take(sentence,
			  i == 0                               ? lead
			  : list->items[i - 1].lacking != NULL ? "; "
							       : ", ",
			  covered_words(&list->items[i]));
	if (shown < list->count)
		join_take(sentence, ", ",
			  text_format("and %zu more (-v shows all)", list->count - shown));
	if (shown > 0)
		join_onto(sentence, "", ".");
}

static char *share_words(size_t part, size_t whole, const char *owner, const char *noun,
			 const char *rest)
{
	if (whole == 1)
		return text_format("%s ran %s one %s%s.", part == 1 ? "The tests" : "No test",
				   owner, noun, rest);
	if (part == whole)
		return text_format("The tests ran all of %s %zu %ss%s.", owner, whole, noun, rest);
	if (part == 0)
		return text_format("No test ran any of %s %zu %ss%s.", owner, whole, noun, rest);
	return text_format("The tests ran %zu of %s %zu %ss%s.", part, owner, whole, noun, rest);
}

char *coverage_sentence(const struct coverage *coverage, enum detail detail)
{
	const struct covered_list *const lists = coverage->by_reach;
	const size_t lines =
		lists[REACH_RAN].lines + lists[REACH_NOT_RUN].lines + lists[REACH_NOT_BUILT].lines;
	const size_t functions = lists[REACH_RAN].count + lists[REACH_NOT_RUN].count;

	if (lines + functions == 0)
		return NULL;

	char *sentence =
		lines > 0 ? share_words(lists[REACH_RAN].lines, lines, "your", "changed line", "")
			  : share_words(lists[REACH_RAN].count, functions, "the", "function",
					" whose code differs");

	join_list(&sentence, " Not run: ", &lists[REACH_NOT_RUN], detail);
	join_list(&sentence, " Not built: ", &lists[REACH_NOT_BUILT], detail);
	return sentence;
}
