#include "render/where.h"

#include "base/number.h"
#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_FUNCTIONS = 6, FEW_FUNCTIONS = 3, MANY_ROWS = 6, MOST_LINES = 3, MOST_NAMED = 3 };

char *count_figure(double count)
{
	const double size = fabs(count);
	const int decimals = size >= 99.95 || fabs(size - round(size)) < 0.005 ? 0
			     : size >= 9.995                                   ? 1
									       : 2;

	return text_format("%.*f", decimals, size < 0.005 ? 0 : count);
}

char *count_difference(double difference)
{
	char *const figure = count_figure(difference);
	char *const words = text_format("%s%s", figure[0] == '-' ? "" : "+", figure);

	free(figure);
	return words;
}

bool is_explained(const struct change *change)
{
	return change->explanation.is_known && change_may_have_moved(change);
}

size_t functions_shown(const struct glance *glance, const struct change *change, enum detail detail)
{
	size_t rows = 0;

	for (size_t i = 0; i < glance->count; i++)
		rows += is_explained(glance->rows[i]);
	return (size_t)least(change->explanation.function_count, detail == DETAIL_FULL ? SIZE_MAX
								 : rows > MANY_ROWS
									 ? FEW_FUNCTIONS
									 : USUAL_FUNCTIONS);
}

char *where_title(const struct change *change)
{
	char *const difference = count_difference(difference_of(change->explanation.totals));
	char *const title = text_format("%s: %s %s a loop", change->test, difference, change->unit);

	free(difference);
	return title;
}

static char *function_label(const struct function_count *function)
{
	enum { WIDEST_LABEL = 52 };
	const struct words *const others = &function->includes;

	if (others->count == 0)
		return text_copy(function->name);
	if (others->count == 1 &&
	    strlen(function->name) + strlen(others->list[0]) + strlen(" (with )") <= WIDEST_LABEL)
		return text_format("%s (with %s)", function->name, others->list[0]);
	return text_format("%s (with %zu more)", function->name, others->count);
}

static void add_rest(struct words *cells, char *label, double difference)
{
	words_take(cells, label);
	words_add(cells, "");
	words_add(cells, "");
	words_take(cells, count_difference(difference));
}

struct words function_cells(const struct explanation *explanation, size_t shown)
{
	const size_t all = explanation->function_count;
	struct words cells = words_between("function old new change", " ");

	for (size_t i = 0; i < shown; i++) {
		const struct function_count *const function = &explanation->functions[i];

		words_take(&cells, function_label(function));
		words_take(&cells, count_figure(function->own[OLD]));
		words_take(&cells, count_figure(function->own[NEW]));
		words_take(&cells, count_difference(difference_of(function->own)));
	}
	if (shown < all)
		add_rest(&cells, text_format("(%zu more; -v shows all)", all - shown),
			 unexplained_by(explanation, shown) - unexplained_by(explanation, all));
	add_rest(&cells, text_copy("(unexplained)"), unexplained_by(explanation, all));
	return cells;
}

static char *from_and_to(double old, double new)
{
	char *words = count_figure(old);

	join_take(&words, " to ", count_figure(new));
	return words;
}

/* "f, g" for "f,g". */
static void join_names(char **sentence, const char *lead, const char *list)
{
	struct words names = words_between(list != NULL ? list : "", ",");

	for (size_t i = 0; i < names.count; i++)
		join_onto(sentence, i == 0 ? lead : ", ", names.list[i]);
	words_free(&names);
}

char *line_sentence(const struct line_count *line, bool has_old_side)
{
	char *sentence = has_old_side ? from_and_to(line->transfers[OLD], line->transfers[NEW])
				      : count_figure(line->transfers[NEW]);

	join_onto(&sentence, " transfers by ",
		  is_false_sharing(line) ? "false sharing" : "true sharing");
	join_names(&sentence, " of ", line->variables);
	join_names(&sentence, ": written by ", line->writers);
	join_names(&sentence, "; read by ", line->readers);
	join_onto(&sentence, "", ".");
	return sentence;
}

static char *branch_sentence(const struct explanation *explanation)
{
	char *sentence = text_copy("With all that they call:");

	for (size_t i = 0; i < explanation->branch_count; i++) {
		const struct function_count *const branch = &explanation->branches[i];

		join_onto(&sentence, i == 0 ? " " : ", ", branch->name);
		if (branch->caller != NULL)
			join_onto(&sentence, " under ", branch->caller);
		join_take(&sentence, " ", count_difference(difference_of(branch->inclusive)));
	}
	join_onto(&sentence, "", ".");
	return sentence;
}

static char *events_sentence(const struct explanation *explanation)
{
	char *sentence = NULL;

	for (enum metric event = 0; event < EVENTS; event++) {
		const double *const figures = explanation->events[event];

		if (figures[OLD] + figures[NEW] == 0 && !METRIC_TABLE[event].has_functions)
			continue;
		join_onto(&sentence, ", ", METRIC_TABLE[event].words);
		join_take(&sentence, " ", from_and_to(figures[OLD], figures[NEW]));
	}
	join_onto(&sentence, "", ".");
	sentence[0] = (char)toupper((unsigned char)sentence[0]);
	return sentence;
}

struct words where_sentences(const struct explanation *explanation, size_t shown)
{
	static const double LEAST_SHOWN = 0.05;
	const double direction = copysign(1, difference_of(explanation->totals));
	struct words sentences = {0};

	if (explanation->branch_count > 0)
		words_take(&sentences, branch_sentence(explanation));
	if (explanation->has_events)
		words_take(&sentences, events_sentence(explanation));
	for (size_t i = 0;
	     i < explanation->line_count && i < (shown > USUAL_FUNCTIONS ? shown : MOST_LINES) &&
	     direction * difference_of(explanation->lines[i].transfers) >= LEAST_SHOWN;
	     i++)
		words_take(&sentences, line_sentence(&explanation->lines[i], true));
	return sentences;
}

char *leading_functions(const struct explanation *explanation, size_t most)
{
	char *list = NULL;

	for (size_t i = 0; most > 0 && i < explanation->function_count; i++) {
		/* A function that got cheaper is no cause of a loss, and nor is a crumb. */
		if (difference_of(explanation->functions[i].own) /
			    difference_of(explanation->totals) <
		    0.001)
			continue;
		most--;
		join_onto(&list, ", ", explanation->functions[i].name);
		join_take(&list, " ",
			  count_difference(difference_of(explanation->functions[i].own)));
	}
	return list;
}

struct growth {
	const char *name;
	char *sentence;
	size_t tests;
	double share; /* the greatest, of any test's count */
};

static int by_share(const void *left, const void *right)
{
	const struct growth *const first = left;
	const struct growth *const second = right;

	if (first->share != second->share)
		return first->share > second->share ? -1 : 1;
	return strcmp(first->name, second->name);
}

static void add_growth(struct growth *growth, const struct change *change,
		       const struct function_count *function)
{
	growth->name = function->name;
	growth->share =
		fmax(growth->share, difference_of(function->own) / change->explanation.totals[NEW]);
	if (growth->tests++ == 0)
		growth->sentence = text_copy(function->name);
	if (growth->tests <= MOST_NAMED) {
		join_take(&growth->sentence, growth->tests == 1 ? " " : ", ",
			  count_difference(difference_of(function->own)));
		join_onto(&growth->sentence, " in ", change->test);
	} else if (growth->tests == MOST_NAMED + 1) {
		join_onto(&growth->sentence, ", ", "and in more tests");
	}
}

struct words growth_sentences(const struct comparison *comparison, enum detail detail)
{
	struct call_tree names = {0}; /* numbers them as they come */
	struct growth *growths = NULL;
	struct words sentences = {0};
	size_t count = 0;

	for (const struct change *change = comparison->changes;
	     change < comparison->changes + comparison->change_count; change++) {
		for (size_t i = 0;
		     !change_may_have_moved(change) && i < change->explanation.function_count;
		     i++) {
			const struct function_count *const function =
				&change->explanation.functions[i];

			if (difference_of(function->own) <= 0)
				continue;

			const size_t place = call_tree_child(&names, CALL_ROOT, function->name) - 1;

			add_growth(place < count ? &growths[place] : APPEND(growths, count), change,
				   function);
		}
	}
	if (count > 0)
		qsort(growths, count, sizeof *growths, by_share);
	for (size_t i = 0; i < count; i++)
		if (i < FEW_FUNCTIONS || detail == DETAIL_FULL)
			words_take(&sentences, growths[i].sentence);
		else
			free(growths[i].sentence);
	if (count > sentences.count)
		words_take(&sentences,
			   text_format("(%zu more; -v shows all)", count - sentences.count));
	free(growths);
	call_tree_free(&names);
	return sentences;
}
