#include "render/json/json.h"

#include <stdlib.h>

static void put_percentile(struct json *json, const struct change *change, enum metric metric)
{
	const struct estimate *const estimate = &change->estimates[metric];

	json_open(json, METRIC_TABLE[metric].name, '{');
	json_real(json, "old", estimate->figures[OLD]);
	json_real(json, "new", estimate->figures[NEW]);
	json_real(json, "change", change_on(change, metric));
	json_text(json, "verdict", verdict_name(change_verdict_on(change, metric)));
	json_close(json, '}');
}

static void put_change(struct json *json, const struct change *change)
{
	char *const test = test_without_mode(change->test);

	json_open(json, NULL, '{');
	json_text(json, "test", test);
	json_text(json, "row", change->test);
	json_whole(json, "copies", change->copies);
	json_truth(json, "threads", change->in_threads);
	json_text(json, "basis", METRIC_TABLE[change->basis].name);
	json_text(json, "unit", change_unit(change));
	json_real(json, "old", change->estimate.figures[OLD]);
	json_real(json, "new", change->estimate.figures[NEW]);
	json_real(json, "change", change_percent(change));
	json_real(json, "low", change_low(change));
	json_real(json, "high", change_high(change));
	json_real(json, "rate_change", change_on(change, change_own_metric(change)));
	json_real(json, "cycles_change", change_on(change, METRIC_CYCLES));
	json_real(json, "stalls_change", change_on(change, METRIC_STALLS));
	json_texts(json, "hosts", change->hosts.list, change->hosts.count);
	json_real(json, "detectable", change_detectable(change));
	json_real(json, "margin", change->margin_percent);
	json_text(json, "verdict", verdict_name(change->verdict));
	if (change_own_metric(change) == METRIC_P50) {
		put_percentile(json, change, METRIC_P50);
		put_percentile(json, change, METRIC_P99);
	}
	if (unit_is_count(change->unit)) {
		json_real(json, "weighted_change", change_on(change, METRIC_WEIGHTED));
		json_explanation(json, change);
	}
	json_close(json, '}');
	free(test);
}

static void put_options(struct json *json, const struct comparison *comparison)
{
	if (!comparison->knows_configs) {
		json_text(json, "config_differences", NULL);
		return;
	}
	json_open(json, "config_differences", '{');
	for (size_t i = 0; i < comparison->option_count; i++)
		json_texts(json, comparison->options[i].name, comparison->options[i].values, SIDES);
	json_close(json, '}');
}

static void put_covered(struct json *json, const struct covered *covered)
{
	json_open(json, NULL, '{');
	json_text(json, "function", covered->function);
	json_text(json, "file", covered->file);
	json_open(json, "lines", '[');
	for (size_t i = 0; i < covered->count; i++)
		json_whole(json, NULL, covered->lines[i]);
	json_close(json, ']');
	if (covered->lacking != NULL)
		json_text(json, "option", covered->lacking);
	json_close(json, '}');
}

void json_coverage(struct json *json, const struct coverage *coverage)
{
	static const char *const KEYS[REACHES] = {
		[REACH_RAN] = "ran", [REACH_NOT_RUN] = "not_run", [REACH_NOT_BUILT] = "not_built"};

	if (!coverage->is_known) {
		json_text(json, "coverage", NULL);
		return;
	}
	json_open(json, "coverage", '{');
	for (enum reach reach = REACH_RAN; reach < REACHES; reach++) {
		json_open(json, KEYS[reach], '[');
		for (size_t i = 0; i < coverage->by_reach[reach].count; i++)
			put_covered(json, &coverage->by_reach[reach].items[i]);
		json_close(json, ']');
	}
	json_close(json, '}');
}

void json_comparison(struct json *json, const struct comparison *comparison)
{
	json_coverage(json, &comparison->coverage);
	json_real(json, "margin", comparison->margin_percent);
	json_truth(json, "paired", comparison->pairing->is_paired);
	json_truth(json, "complete", !comparison_is_flawed(comparison));
	for (int side = OLD; side < SIDES; side++) {
		json_open(json, side_name(side), '[');
		for (size_t i = 0; i < comparison->sides[side].count; i++)
			json_text(json, NULL, comparison->sides[side].runs[i]->path);
		json_close(json, ']');
	}
	json_open(json, "changes", '[');
	for (size_t i = 0; i < comparison->change_count; i++)
		put_change(json, &comparison->changes[i]);
	json_close(json, ']');
	json_open(json, "differences", '{');
	for (size_t i = 0; i < comparison->difference_count; i++)
		json_texts(json, comparison->differences[i].name, comparison->differences[i].values,
			   SIDES);
	json_close(json, '}');
	put_options(json, comparison);
	json_notes(json, "warning", &comparison->warnings);
	json_notes(json, "note", &comparison->notes);
}

void render_comparison_json(const struct comparison *comparison, struct output *output)
{
	struct json json = {.out = output->file};

	json_open(&json, NULL, '{');
	json_text(&json, "verdict", verdict_name(comparison->verdict));
	json_comparison(&json, comparison);
	json_close(&json, '}');
}

void render_failure_json(const struct words *complaints, struct output *output)
{
	struct json json = {.out = output->file};

	json_open(&json, NULL, '{');
	json_truth(&json, "complete", false);
	json_text(&json, "verdict", NULL);
	json_texts(&json, "warnings", complaints->list, complaints->count);
	json_close(&json, '}');
}
