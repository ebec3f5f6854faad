#include "render/profile.h"

#include "render/finding.h"
#include "render/where.h"
#include "render/words.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { LEADING_FUNCTIONS = 20, LEADING_CHANGES = 10, LEADING_LINES = 5 };

enum group { GAINED, LOST, WITHIN_ERROR, EVERY_FUNCTION };

static char *title_of(const struct profile_report *report, int side)
{
	const struct profile *const profile = report->sampled[side];

	if (profile == NULL)
		return text_format("%s on kernel %s, in %s for one loop", report->test,
				   run_fact_or(report->run, "kernel", "unknown"),
				   run_test(report->run, report->test)->unit);
	return text_format("%s on %s, kernel %s: %" PRIu64 " loops, %" PRIu64 " samples",
			   profile->test, profile->host != NULL ? profile->host : "an unknown host",
			   profile->kernel != NULL ? profile->kernel : "unknown",
			   profile->tree.loops, profile_samples(profile));
}

/* Times have the same decimals in every row, so that the columns can be added by eye. */
static int decimals_of(const struct profile_report *report)
{
	const double ns = report->times[CPU_PART].own[report->sampled[OLD] != NULL ? OLD : NEW];

	return (ns < 10) + (ns < 100) + (ns < 10000);
}

static void add_figure(struct profile_words *words, const struct profile_report *report,
		       double figure)
{
	words_take(&words->cells, isnan(figure) ? text_copy("")
				  : report->run != NULL
					  ? count_figure(figure)
					  : text_format("%.*f", decimals_of(report), figure));
}

static void fill_row(struct profile_words *words)
{
	while (words->cells.count % words->columns != 0)
		words_add(&words->cells, "");
}

static void add_heading(struct profile_words *words, const char *heading)
{
	words_add(&words->cells, heading);
	fill_row(words);
}

/* A row that sums others up has no callees and no calls. */
static void add_row(struct profile_words *words, const struct profile_report *report, char *label,
		    const struct function_count *function)
{
	const double total = report->run != NULL ? report->explanation.totals[NEW]
						 : report->times[CPU_PART].own[NEW];

	words_take(&words->cells, label);
	if (report->sampled[OLD] != NULL)
		add_figure(words, report, function->own[OLD]);
	add_figure(words, report, function->own[NEW]);
	if (report->sampled[OLD] != NULL) {
		words_take(&words->cells,
			   text_format("%+.*f", decimals_of(report), difference_of(function->own)));
		add_figure(words, report, function->noise);
	} else if (function != &report->times[ELAPSED_PART]) {
		words_take(&words->cells,
			   text_format("%.1f%%", total > 0 ? 100 * function->own[NEW] / total : 0));
	}
	if (report->explanation.has_events) {
		add_figure(words, report, function->name != NULL ? function->inclusive[NEW] : NAN);
		add_figure(words, report, function->name != NULL ? function->calls[NEW] : NAN);
		for (enum metric event = 0; event < EVENTS; event++)
			if (METRIC_TABLE[event].is_column && !METRIC_TABLE[event].is_time)
				add_figure(words, report, function->counts[event][NEW]);
	}
	fill_row(words);
}

static void add_to_sum(struct function_count *sum, const struct function_count *function)
{
	for (int side = OLD; side < SIDES; side++) {
		sum->own[side] += function->own[side];
		for (enum metric event = 0; event < EVENTS; event++)
			sum->counts[event][side] += function->counts[event][side];
	}
}

static enum group group_of(const struct function_count *function)
{
	return fabs(difference_of(function->own)) <= function->noise ? WITHIN_ERROR
	       : difference_of(function->own) > 0                    ? GAINED
								     : LOST;
}

/* Names up to `most` functions of the group, and adds up the others. Gives the sum of all. */
static struct function_count add_group(struct profile_words *words,
				       const struct profile_report *report, enum group group,
				       size_t most)
{
	const size_t count = report->explanation.function_count;
	const char *const indent = group == EVERY_FUNCTION ? "" : "  ";
	struct function_count rest = {.noise = NAN};
	struct function_count whole = {0};
	size_t members = 0;

	for (size_t i = 0; i < count; i++) {
		const struct function_count *const function =
			&report->explanation.functions[group == LOST ? count - 1 - i : i];

		if (group != EVERY_FUNCTION && group != group_of(function))
			continue;
		add_to_sum(&whole, function);
		if (members++ < most)
			add_row(words, report, text_format("%s%s", indent, function->name),
				function);
		else
			add_to_sum(&rest, function);
	}
	if (members == 0 && group != EVERY_FUNCTION)
		add_heading(words, "  (none)");
	if (members > most)
		add_row(words, report,
			text_format("%s(%zu more; -v shows all)", indent, members - most), &rest);
	return whole;
}

static struct words column_titles(const struct profile_report *report)
{
	struct words titles = words_between(
		report->sampled[OLD] != NULL     ? "ns/loop,old,new,change,error"
		: report->run == NULL            ? "kernel function,ns/loop,share"
		: report->explanation.has_events ? "function,own,share,with callees,calls"
						 : "writer,own,share",
		",");

	for (enum metric event = 0; event < EVENTS && report->explanation.has_events; event++)
		if (METRIC_TABLE[event].is_column && !METRIC_TABLE[event].is_time)
			words_add(&titles, METRIC_TABLE[event].name);
	return titles;
}

static void add_table(struct profile_words *words, const struct profile_report *report,
		      bool in_full)
{
	static const char *const HEADINGS[] = {
		"gained time (slower):", "lost time (faster):", "within the error:"};
	static const char *const PARTS[TIME_PARTS] = {"system time", "user time", "CPU time",
						      "elapsed time"};
	struct function_count whole = {0};

	words->cells = column_titles(report);
	words->columns = words->cells.count;
	if (report->sampled[OLD] == NULL)
		whole = add_group(words, report, EVERY_FUNCTION,
				  in_full ? SIZE_MAX : LEADING_FUNCTIONS);
	for (enum group group = GAINED; group < EVERY_FUNCTION && report->sampled[OLD] != NULL;
	     group++) {
		add_heading(words, HEADINGS[group]);
		add_group(words, report, group,
			  in_full                 ? SIZE_MAX
			  : group == WITHIN_ERROR ? 0
						  : LEADING_CHANGES);
	}
	if (report->run != NULL) {
		add_row(words, report, text_copy("total"), &whole);
		return;
	}
	add_heading(words, "");
	for (size_t part = 0; part < TIME_PARTS; part++)
		add_row(words, report, text_copy(PARTS[part]), &report->times[part]);
}

struct profile_words profile_words_of(const struct profile_report *report, enum detail detail)
{
	const struct explanation *const explanation = &report->explanation;
	const struct words notes = notes_words(&report->notes);
	struct profile_words words = {0};

	for (int side = report->sampled[OLD] != NULL ? OLD : NEW; side < SIDES; side++)
		words_take(&words.titles, title_of(report, side));
	add_table(&words, report, detail == DETAIL_FULL);

	char *const events = events_sentence(explanation);

	if (events != NULL)
		words_take(&words.sentences, events);
	for (size_t i = 0;
	     i < explanation->source_count && (i < LEADING_LINES || detail == DETAIL_FULL); i++)
		words_take(&words.sentences,
			   source_words(explanation, &explanation->source[i], false));
	for (enum sharing_kind kind = 0; kind < SHARING_KINDS; kind++)
		for (size_t i = 0; i < explanation->shared[kind].count &&
				   (i < LEADING_LINES || detail == DETAIL_FULL);
		     i++)
			words_take(
				&words.sentences,
				shared_sentence(&explanation->shared[kind].items[i], kind, false));
	for (size_t i = 0; i < notes.count; i++)
		words_take(&words.sentences, notes.list[i]);
	free(notes.list);
	return words;
}
