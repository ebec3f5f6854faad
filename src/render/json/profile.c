#include "render/json/json.h"

#include <math.h>

static void put_sampled(struct json *json, const struct profile_report *report, int side)
{
	const struct profile *const profile = report->sampled[side];

	json_text(json, "test", profile->test);
	json_text(json, "file", profile->path);
	json_text(json, "host", profile->host);
	json_text(json, "kernel", profile->kernel);
	json_text(json, "cpu_model", profile->cpu_model);
	json_whole(json, "loops", profile->tree.loops);
	json_whole(json, "samples", profile_samples(profile));
	json_real(json, "system_ns", report->times[SYSTEM_PART].own[side]);
	json_real(json, "user_ns", report->times[USER_PART].own[side]);
	json_real(json, "cpu_ns", report->times[CPU_PART].own[side]);
	json_real(json, "other_ns", call_tree_per_loop(&profile->tree, profile->other_samples));
	json_real(json, "elapsed_ns", report->times[ELAPSED_PART].own[side]);
}

static void put_events(struct json *json, const struct profile_report *report,
		       const double counts[COUNTS][SIDES])
{
	for (enum metric event = 0; event < EVENTS; event++)
		if (METRIC_TABLE[event].is_column && !METRIC_TABLE[event].is_time)
			json_real(json, METRIC_TABLE[event].name,
				  report->explanation.has_events ? counts[event][NEW] : NAN);
	json_events(json, &report->explanation, counts, false);
}

static void put_function(struct json *json, const char *key, const struct profile_report *report,
			 const struct function_count *function)
{
	json_open(json, key, '{');
	if (function->name != NULL)
		json_text(json, "name", function->name);
	if (report->run != NULL) {
		json_real(json, "count", function->own[NEW]);
		json_real(json, "inclusive",
			  report->explanation.has_events ? function->inclusive[NEW] : NAN);
		json_real(json, "calls",
			  report->explanation.has_events ? function->calls[NEW] : NAN);
		put_events(json, report, function->counts);
	} else if (report->sampled[OLD] == NULL) {
		json_real(json, "ns", function->own[NEW]);
		json_real(json, "samples",
			  round(function->own[NEW] /
				call_tree_per_loop(&report->sampled[NEW]->tree, 1)));
	} else {
		json_real(json, "old_ns", function->own[OLD]);
		json_real(json, "new_ns", function->own[NEW]);
		json_real(json, "gain_ns", difference_of(function->own));
		json_real(json, "error_ns", function->noise);
		json_truth(json, "beyond_error",
			   fabs(difference_of(function->own)) > function->noise);
	}
	json_close(json, '}');
}

static void put_head(struct json *json, const struct profile_report *report)
{
	if (report->run != NULL) {
		json_text(json, "test", report->test);
		json_text(json, "file", report->run->path);
		json_text(json, "kernel", run_fact(report->run, "kernel"));
		json_text(json, "unit", run_test(report->run, report->test)->unit);
		json_real(json, "count", report->explanation.totals[NEW]);
		put_events(json, report, report->explanation.counts);
		json_source(json, &report->explanation, false);
		json_shared(json, &report->explanation, false);
		return;
	}
	if (report->sampled[OLD] == NULL) {
		put_sampled(json, report, NEW);
		return;
	}
	for (int side = OLD; side < SIDES; side++) {
		json_open(json, side_name(side), '{');
		put_sampled(json, report, side);
		json_close(json, '}');
	}
	put_function(json, "system", report, &report->times[SYSTEM_PART]);
	put_function(json, "user", report, &report->times[USER_PART]);
	put_function(json, "cpu", report, &report->times[CPU_PART]);
}

void render_profile_json(const struct profile_report *report, struct output *output)
{
	struct json json = {.out = output->file};

	json_open(&json, NULL, '{');
	put_head(&json, report);
	json_open(&json, "functions", '[');
	for (size_t i = 0; i < report->explanation.function_count; i++)
		put_function(&json, NULL, report, &report->explanation.functions[i]);
	json_close(&json, ']');
	json_notes(&json, "note", &report->notes);
	json_close(&json, '}');
}
