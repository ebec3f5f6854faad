#include "render/json/json.h"

#include "render/finding.h"

#include <math.h>
#include <stdlib.h>

static void put_names(struct json *json, const char *key, const char *list)
{
	struct words names = words_between(list != NULL ? list : "", ",");

	json_texts(json, key, names.list, names.count);
	words_free(&names);
}

/* For one kernel, that is a plain number. */
static void put_sides(struct json *json, const char *key, const double figures[SIDES],
		      bool has_old_side)
{
	if (!has_old_side || isnan(difference_of(figures))) {
		json_real(json, key, has_old_side ? NAN : figures[NEW]);
		return;
	}
	json_open(json, key, '{');
	json_real(json, "old", figures[OLD]);
	json_real(json, "new", figures[NEW]);
	json_close(json, '}');
}

static void put_shared(struct json *json, const struct shared_count *item, enum sharing_kind kind,
		       bool has_old_side)
{
	const double *const figures =
		item->figures[kind == SHARED_LOCK ? SHARED_HELD : SHARED_TRANSFERS];

	json_open(json, NULL, '{');
	if (has_old_side)
		json_real(json, "old", figures[OLD]);
	json_real(json,
		  has_old_side          ? "new"
		  : kind == SHARED_LOCK ? "held"
					: "transfers",
		  figures[NEW]);
	put_names(json, "variables", item->variables);
	json_text(json, "source", item->source);
	if (kind == SHARED_LOCK) {
		put_names(json, "takers", item->writers);
		put_sides(json, "takes", item->figures[SHARED_TAKES], has_old_side);
		put_sides(json, "transfers", item->figures[SHARED_HOTTEST], has_old_side);
	} else {
		json_text(json, "sharing", is_false_sharing(item) ? "false" : "true");
		put_names(json, "writers", item->writers);
		put_names(json, "readers", item->readers);
		put_sides(json, "hottest", item->figures[SHARED_HOTTEST], has_old_side);
	}
	json_close(json, '}');
}

void json_shared(struct json *json, const struct explanation *explanation, bool has_old_side)
{
	for (enum sharing_kind kind = 0; kind < SHARING_KINDS; kind++) {
		json_open(json, kind == SHARED_LOCK ? "locks" : "lines", '[');
		for (size_t i = 0; i < explanation->shared[kind].count; i++)
			put_shared(json, &explanation->shared[kind].items[i], kind, has_old_side);
		json_close(json, ']');
	}
}

void json_source(struct json *json, const struct explanation *explanation, bool has_old_side)
{
	if (!explanation->has_line_tables) {
		json_text(json, "source", NULL);
		return;
	}
	json_open(json, "source", '[');
	for (const struct source_count *line = explanation->source;
	     line < explanation->source + explanation->source_count; line++) {
		json_open(json, NULL, '{');
		json_text(json, "file", line->file);
		json_whole(json, "line", line->line);
		json_text(json, "function", line->function);
		if (has_old_side) {
			json_real(json, "old", line->figures[OLD]);
			json_truth(json, "removed", line->is_removed);
		}
		json_real(json, has_old_side ? "new" : "count", line->figures[NEW]);
		json_close(json, '}');
	}
	json_close(json, ']');
}

/* A function has only the events that happen in it. */
void json_events(struct json *json, const struct explanation *explanation,
		 const double counts[COUNTS][SIDES], bool has_old_side)
{
	if (!explanation->has_events) {
		json_text(json, "events", NULL);
		return;
	}
	json_open(json, "events", '{');
	for (enum metric event = 0; event < EVENTS; event++)
		if (counts == explanation->counts || counts[event][OLD] + counts[event][NEW] > 0)
			put_sides(json, METRIC_TABLE[event].name, counts[event], has_old_side);
	json_close(json, '}');
}

static void begin_function(struct json *json, const struct function_count *function,
			   const double figures[SIDES])
{
	json_open(json, NULL, '{');
	json_text(json, "name", function->name);
	json_real(json, "old", figures[OLD]);
	json_real(json, "new", figures[NEW]);
	json_text(json, "caller", function->caller);
	json_texts(json, "includes", function->includes.list, function->includes.count);
	put_sides(json, "calls", function->calls, true);
}

static void put_functions(struct json *json, const struct explanation *explanation)
{
	if (!explanation->is_known) {
		json_text(json, "functions", NULL);
		return;
	}
	json_open(json, "functions", '[');
	for (size_t i = 0; i < explanation->function_count; i++) {
		const struct function_count *const function = &explanation->functions[i];

		begin_function(json, function, function->own);
		json_events(json, explanation, function->counts, true);
		json_close(json, '}');
	}
	json_close(json, ']');
}

static void put_causes(struct json *json, const struct explanation *explanation)
{
	json_open(json, "causes", '[');
	for (size_t i = 0; i < explanation->cause_count; i++) {
		json_open(json, NULL, '{');
		json_text(json, "name", explanation->causes[i].name);
		json_text(json, "metric", METRIC_TABLE[explanation->cause_metric].name);
		json_real(json, "difference", explanation->causes[i].change);
		json_close(json, '}');
	}
	json_close(json, ']');
	json_open(json, "branches", '[');
	for (size_t i = 0; i < explanation->cause_count; i++) {
		begin_function(json, &explanation->causes[i].chief,
			       explanation->causes[i].chief.inclusive);
		json_close(json, '}');
	}
	json_close(json, ']');
}

/* False, after a null, if it is not known. Otherwise the caller closes it. */
static bool begin_projection(struct json *json, const char *key,
			     const struct projection *projection)
{
	if (!projection->is_known) {
		json_text(json, key, NULL);
		return false;
	}
	json_open(json, key, '{');
	json_real(json, "old", projection->figures[OLD]);
	json_real(json, "new", projection->figures[NEW]);
	json_real(json, "change", as_percent(projection->change));
	json_real(json, "low", as_percent(projection->low));
	json_real(json, "high", as_percent(projection->high));
	return true;
}

void json_explanation(struct json *json, const struct change *change)
{
	static const double UNKNOWN[SIDES] = {NAN, NAN};
	const struct explanation *const explanation = &change->explanation;

	json_source(json, explanation, true);
	put_causes(json, explanation);
	put_functions(json, explanation);
	json_real(json, "unexplained",
		  explanation->is_known ? unexplained_by(explanation, SIZE_MAX) : NAN);
	for (enum metric event = 0; event < EVENTS; event++)
		if (METRIC_TABLE[event].is_column)
			put_sides(json, METRIC_TABLE[event].name,
				  explanation->has_events ? explanation->counts[event] : UNKNOWN,
				  true);
	json_events(json, explanation, explanation->counts, true);
	json_shared(json, explanation, true);
	for (enum metric metric = METRIC_HOTTEST_LINE; metric <= METRIC_HOTTEST_LOCK; metric++)
		put_sides(json, METRIC_TABLE[metric].name, change->estimates[metric].figures, true);
	if (begin_projection(json, "time_ns", &change->time))
		json_close(json, '}');
	if (begin_projection(json, "scaling", &change->scaling.rate)) {
		char *const limit = limit_words(&change->scaling);

		json_whole(json, "cpus", change->scaling.cpus);
		json_text(json, "limited_by", limit);
		json_close(json, '}');
		free(limit);
	}
}
