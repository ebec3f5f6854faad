#include "render/json/json.h"

#include <math.h>

static void put_names(struct json *json, const char *key, const char *list)
{
	struct words names = words_between(list != NULL ? list : "", ",");

	json_texts(json, key, names.list, names.count);
	words_free(&names);
}

void json_lines(struct json *json, const struct explanation *explanation, bool has_old_side)
{
	json_open(json, "lines", '[');
	for (size_t i = 0; i < explanation->line_count; i++) {
		const struct line_count *const line = &explanation->lines[i];

		json_open(json, NULL, '{');
		if (has_old_side)
			json_real(json, "old", line->transfers[OLD]);
		json_real(json, has_old_side ? "new" : "transfers", line->transfers[NEW]);
		json_text(json, "sharing", is_false_sharing(line) ? "false" : "true");
		put_names(json, "variables", line->variables);
		put_names(json, "writers", line->writers);
		put_names(json, "readers", line->readers);
		json_close(json, '}');
	}
	json_close(json, ']');
}

static void put_event(struct json *json, const struct explanation *explanation, enum metric event)
{
	if (!explanation->has_events) {
		json_text(json, METRIC_TABLE[event].name, NULL);
		return;
	}
	json_open(json, METRIC_TABLE[event].name, '{');
	json_real(json, "old", explanation->events[event][OLD]);
	json_real(json, "new", explanation->events[event][NEW]);
	json_close(json, '}');
}

static void put_function(struct json *json, const struct function_count *function,
			 const double figures[SIDES])
{
	json_open(json, NULL, '{');
	json_text(json, "name", function->name);
	json_real(json, "old", figures[OLD]);
	json_real(json, "new", figures[NEW]);
	json_text(json, "caller", function->caller);
	json_texts(json, "includes", function->includes.list, function->includes.count);
	json_close(json, '}');
}

void json_explanation(struct json *json, const struct explanation *explanation)
{
	if (explanation->is_known) {
		json_open(json, "functions", '[');
		for (size_t i = 0; i < explanation->function_count; i++)
			put_function(json, &explanation->functions[i],
				     explanation->functions[i].own);
		json_close(json, ']');
	} else {
		json_text(json, "functions", NULL);
	}
	json_real(json, "unexplained",
		  explanation->is_known ? unexplained_by(explanation, SIZE_MAX) : NAN);
	json_open(json, "branches", '[');
	for (size_t i = 0; i < explanation->branch_count; i++)
		put_function(json, &explanation->branches[i], explanation->branches[i].inclusive);
	json_close(json, ']');
	for (enum metric event = 0; event < EVENTS; event++)
		put_event(json, explanation, event);
	json_lines(json, explanation, true);
}
