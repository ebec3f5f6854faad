#include "render/calls.h"

#include "base/text.h"
#include "render/where.h"
#include "render/words.h"

enum { LEADING_FUNCTIONS = 20, LEADING_LINES = 5 };

char *calls_title(const struct call_profile *profile)
{
	return text_format("%s on kernel %s, in %s for one loop", profile->test,
			   run_fact_or(profile->run, "kernel", "unknown"),
			   kind_unit(&profile->run->kind));
}

/* A row that sums others up has no callees and no calls. */
static void add_row(struct words *cells, const struct explanation *explanation, char *label,
		    const struct function_count *function)
{
	const double total = explanation->totals[NEW];

	words_take(cells, label);
	words_take(cells, count_figure(function->own[NEW]));
	words_take(cells, text_format("%.1f%%", total > 0 ? 100 * function->own[NEW] / total : 0));
	if (!explanation->has_events)
		return;
	words_take(cells,
		   function->name != NULL ? count_figure(function->inclusive[NEW]) : text_copy(""));
	words_take(cells,
		   function->name != NULL ? count_figure(function->calls[NEW]) : text_copy(""));
	words_take(cells, count_figure(function->events[METRIC_ATOMICS][NEW]));
	words_take(cells, count_figure(function->events[METRIC_BYTES][NEW]));
}

static struct function_count sum_from(const struct explanation *explanation, size_t first)
{
	struct function_count sum = {0};

	for (size_t i = first; i < explanation->function_count; i++) {
		sum.own[NEW] += explanation->functions[i].own[NEW];
		sum.events[METRIC_ATOMICS][NEW] +=
			explanation->functions[i].events[METRIC_ATOMICS][NEW];
		sum.events[METRIC_BYTES][NEW] +=
			explanation->functions[i].events[METRIC_BYTES][NEW];
	}
	return sum;
}

struct words calls_cells(const struct call_profile *profile, enum detail detail, size_t *columns)
{
	const struct explanation *const explanation = &profile->explanation;
	const size_t all = explanation->function_count;
	const size_t shown =
		detail == DETAIL_FULL || all < LEADING_FUNCTIONS ? all : LEADING_FUNCTIONS;
	const struct function_count rest = sum_from(explanation, shown);
	const struct function_count whole = sum_from(explanation, 0);
	struct words cells = words_between(
		explanation->has_events ? "function,own,share,with callees,calls,atomics,bytes"
					: "writer,own,share",
		",");

	*columns = cells.count;
	for (size_t i = 0; i < shown; i++)
		add_row(&cells, explanation, text_copy(explanation->functions[i].name),
			&explanation->functions[i]);
	if (shown < all)
		add_row(&cells, explanation, text_format("(%zu more; -v shows all)", all - shown),
			&rest);
	add_row(&cells, explanation, text_copy("total"), &whole);
	return cells;
}

struct words calls_sentences(const struct call_profile *profile, enum detail detail)
{
	const struct explanation *const explanation = &profile->explanation;
	struct words notes = notes_words(&profile->notes);
	struct words sentences = {0};

	for (size_t i = 0;
	     i < explanation->line_count && (i < LEADING_LINES || detail == DETAIL_FULL); i++)
		words_take(&sentences, line_sentence(&explanation->lines[i], false));
	for (size_t i = 0; i < notes.count; i++)
		words_add(&sentences, notes.list[i]);
	words_free(&notes);
	return sentences;
}
