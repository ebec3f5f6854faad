#include "render/finding.h"

#include "base/number.h"
#include "base/text.h"
#include "model/prices.h"
#include "render/coverage.h"
#include "render/where.h"
#include "render/words.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_EVENTS = 4, MOST_SHARED = 2, MOST_LINES = 3, MOST_ECHOES = 8 };

static char *as_sentence(char *words)
{
	if (words == NULL)
		return NULL;
	words[0] = (char)toupper((unsigned char)words[0]);
	join_onto(&words, "", ".");
	return words;
}

static void add_sentence(struct words *sentences, char *words)
{
	if (words != NULL)
		words_take(sentences, as_sentence(words));
}

static char *cause_words(const struct explanation *explanation)
{
	char *words = NULL;

	for (size_t i = 0; i < explanation->cause_count; i++) {
		const struct cause *const cause = &explanation->causes[i];

		join_onto(&words, i == 1 ? "; then in " : ", ", i == 0 ? "it enters in " : "");
		join_onto(&words, "", cause->name);
		join_take(&words, " (", count_difference(cause->change));
		if (i == 0)
			join_onto(&words, " ", METRIC_TABLE[explanation->cause_metric].words);
		join_onto(&words, "", ")");
		if (i > 0 || text_equal(cause->name, cause->chief.name))
			continue;
		join_onto(&words, ", which calls ", cause->chief.name);
		join_take(&words, " ", from_and_to(cause->chief.calls));
		join_onto(&words, " ", "times a loop");
	}
	return words;
}

/* The dearest changes come first. One with no price counts as a hundred instructions. */
static double weight_of(const struct explanation *explanation, enum metric event)
{
	const double price = price_of(event, PRICE_MIDDLE);

	if (!event_has_changed(explanation->counts[event]) ||
	    (event == METRIC_BACKGROUND && explanation->cause_metric != event))
		return 0;
	return fabs(difference_of(explanation->counts[event])) *
	       (price > 0                     ? price
		: METRIC_TABLE[event].is_time ? 1e-9
					      : 100 * price_of(METRIC_INSTRUCTIONS, PRICE_MIDDLE));
}

static void add_events(struct words *sentences, const struct explanation *explanation, size_t most)
{
	double weights[EVENTS];

	for (enum metric event = 0; event < EVENTS; event++)
		weights[event] = weight_of(explanation, event);
	while (most-- > 0) {
		enum metric next = 0;

		for (enum metric event = 0; event < EVENTS; event++)
			next = weights[event] > weights[next] ? event : next;
		if (weights[next] == 0)
			return;
		weights[next] = 0;

		char *words = text_copy(METRIC_TABLE[next].words);

		join_take(&words, " ", from_and_to(explanation->counts[next]));
		join_onto(&words, " ", "a loop");
		if (explanation->event_causes[next] != NULL)
			join_onto(&words, ", in ", explanation->event_causes[next]);
		add_sentence(sentences, words);
	}
}

char *events_sentence(const struct explanation *explanation)
{
	char *words = NULL;

	for (enum metric event = 0; event < EVENTS && explanation->has_events; event++) {
		if (!event_has_changed((const double[SIDES]){0, explanation->counts[event][NEW]}))
			continue;
		join_onto(&words, ", ", words == NULL ? "in one loop: " : "");
		join_onto(&words, "", METRIC_TABLE[event].words);
		join_take(&words, " ", count_figure(explanation->counts[event][NEW]));
	}
	return as_sentence(words);
}

/* "f, g" for "f,g". */
static void join_names(char **sentence, const char *lead, const char *list)
{
	struct words names = words_between(list != NULL ? list : "", ",");

	for (size_t i = 0; i < names.count; i++)
		join_onto(sentence, i == 0 ? lead : ", ", names.list[i]);
	words_free(&names);
}

static char *figure_words(const double figures[SIDES], bool has_old_side)
{
	return has_old_side ? from_and_to(figures) : count_figure(figures[NEW]);
}

char *shared_sentence(const struct shared_count *item, enum sharing_kind kind, bool has_old_side)
{
	char *words = NULL;

	if (kind == SHARED_LINE) {
		words = figure_words(item->figures[SHARED_TRANSFERS], has_old_side);
		join_onto(&words, " transfers by ",
			  is_false_sharing(item) ? "false sharing" : "true sharing");
		join_names(&words, " of ", item->variables);
		join_names(&words, ": written by ", item->writers);
		join_names(&words, " at ", item->source);
		join_names(&words, "; read by ", item->readers);
	} else {
		words = text_copy(item->variables != NULL ? "The lock" : "A lock");
		join_names(&words, " ", item->variables);
		join_take(&words, " is taken ",
			  figure_words(item->figures[SHARED_TAKES], has_old_side));
		join_take(&words, " times a loop, and held for ",
			  figure_words(item->figures[SHARED_HELD], has_old_side));
		join_onto(&words, " ", "instructions");
		join_names(&words, ", by ", item->writers);
		join_names(&words, " at ", item->source);
	}
	return as_sentence(words);
}

static void add_shared(struct words *sentences, const struct change *change, enum sharing_kind kind,
		       size_t most)
{
	const struct shared_counts *const list = &change->explanation.shared[kind];

	for (size_t i = 0; i < least(list->count, most); i++) {
		const double *const figures =
			list->items[i]
				.figures[kind == SHARED_LOCK ? SHARED_HELD : SHARED_TRANSFERS];

		if (event_has_changed(figures) &&
		    (difference_of(figures) > 0) == (change_percent(change) < 0))
			words_take(sentences, shared_sentence(&list->items[i], kind, true));
	}
}

char *leading_shared(const struct change *change)
{
	struct words sentences = {0};

	add_shared(&sentences, change, SHARED_LOCK, 1);
	add_shared(&sentences, change, SHARED_LINE, 1);

	char *const first = text_copy(sentences.count > 0 ? sentences.list[0] : NULL);

	words_free(&sentences);
	return first;
}

char *source_words(const struct explanation *explanation, const struct source_count *line,
		   bool has_old_side)
{
	char *words = text_format("%s:%zu%s, in %s", line->file, (size_t)line->line,
				  line->is_removed ? " of the old side" : "",
				  source_name(line->function));

	join_take(&words, ": ",
		  has_old_side ? count_difference(difference_of(line->figures))
			       : count_figure(line->figures[NEW]));
	join_take(&words, " ",
		  text_format("%s a loop", METRIC_TABLE[explanation->source_metric].name));
	return words;
}

static void add_source(struct words *sentences, const struct change *change, size_t most)
{
	for (size_t i = 0; i < change->explanation.source_count && sentences->count < most; i++)
		if (line_is_telling(change, &change->explanation.source[i]))
			words_take(sentences, source_words(&change->explanation,
							   &change->explanation.source[i], true));
}

/* "-90 to -97%", with the end that is nearer to no change first. */
static char *range_words(double first, double second)
{
	const int decimals = fmax(fabs(first), fabs(second)) < 10 || fmin(first, second) < -99;
	char *const near =
		text_format("%+.*f", decimals, fabs(first) < fabs(second) ? first : second);
	char *const far =
		text_format("%+.*f", decimals, fabs(first) < fabs(second) ? second : first);
	char *const words = text_equal(near, far) ? text_format("%s%%", far)
						  : text_format("%s to %s%%", near, far);

	free(near);
	free(far);
	return words;
}

static void join_first(char **words, const char *lead, const char *list)
{
	if (list != NULL)
		join_take(words, lead, text_format("%.*s", (int)strcspn(list, ","), list));
}

char *limit_words(const struct scaling *scaling)
{
	char *words = NULL;

	if (scaling->limit == NULL)
		return NULL;
	join_first(&words, "",
		   scaling->limit->variables != NULL ? scaling->limit->variables
		   : scaling->is_limited_by_lock     ? "a lock"
						     : "a cache line");
	join_first(&words, " in ", scaling->limit->writers);
	return words;
}

static char *model_words(const struct change *change)
{
	const struct projection *const rate = &change->scaling.rate;
	char *words = NULL;

	if (rate->is_known) {
		char *const limit = limit_words(&change->scaling);

		words = text_format("by a model, the rate at %zu CPUs",
				    (size_t)change->scaling.cpus);
		join_take(&words, " changes by ",
			  range_words(as_percent(rate->low), as_percent(rate->high)));
		if (limit != NULL)
			join_take(&words,
				  rate->change <= 0 ? ", limited by " : ", and was limited by ",
				  limit);
	} else if (change->time.is_known) {
		words = text_copy("by published prices, the time of a loop");
		join_take(
			&words, " changes by ",
			range_words(as_percent(-change->time.low), as_percent(-change->time.high)));
	}
	return words;
}

char *model_sentence(const struct change *change)
{
	return as_sentence(model_words(change));
}

static char *echo_words(const struct comparison *comparison, const struct change *change,
			size_t most)
{
	char *words = NULL;
	size_t count = 0;

	for (const struct change *other = comparison->changes;
	     other < comparison->changes + comparison->change_count; other++) {
		if (other->echo_of == NULL || !text_equal(other->echo_of->test, change->test) ||
		    count++ >= most)
			continue;
		join_onto(&words, ", ", words == NULL ? "the same cause moves " : "");
		join_onto(&words, "", other->test);
		join_take(&words, " ", text_format("%+.1f%%", shown_change(other).figure));
	}
	if (count > most)
		join_take(&words, ", ", text_format("and %zu more", count - most));
	return words;
}

struct words finding_sentences(const struct comparison *comparison, const struct change *change,
			       bool in_full)
{
	struct words sentences = {0};

	add_source(&sentences, change, in_full ? SIZE_MAX : MOST_LINES);
	add_sentence(&sentences, cause_words(&change->explanation));
	add_shared(&sentences, change, SHARED_LOCK, in_full ? SIZE_MAX : MOST_SHARED);
	add_shared(&sentences, change, SHARED_LINE, in_full ? SIZE_MAX : MOST_SHARED);
	if (change->explanation.has_events)
		add_events(&sentences, &change->explanation, in_full ? EVENTS : MOST_EVENTS);
	add_sentence(&sentences, model_words(change));
	add_sentence(&sentences, echo_words(comparison, change, in_full ? SIZE_MAX : MOST_ECHOES));
	return sentences;
}

char *headline_sentence(const struct change *change)
{
	if (!change_has_moved(change) || change->explanation.cause_count == 0)
		return NULL;

	char *words = text_format("The change in %s enters in %s", change->test,
				  change->explanation.causes[0].name);
	char *const model = model_words(change);

	if (model != NULL)
		join_take(&words, "; ", model);
	return as_sentence(words);
}
