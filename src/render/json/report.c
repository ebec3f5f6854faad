#include "render/json/json.h"

#include "base/text.h"

#include <math.h>

static void put_machine(struct json *json, const struct run *run)
{
	json_open(json, "machine", '{');
	for (size_t i = 0; i < run->fact_count; i++) {
		const struct fact *const fact = &run->facts[i];

		if (isnan(fact->number))
			json_text(json, fact->name, fact->text);
		else
			json_real(json, fact->name, fact->number);
	}
	json_close(json, '}');
}

static void put_result(struct json *json, const struct run *run, const struct result *result,
		       uint64_t copies)
{
	const struct reference *const reference = result->reference;

	json_open(json, NULL, '{');
	json_text(json, "test", result->test->name);
	json_whole(json, "copies", copies);
	json_text(json, "label", result->test->label);
	json_real(json, "version", result->test->version > 0 ? (double)result->test->version : NAN);
	json_text(json, "unit", result->test->unit);
	json_truth(json, "lower_is_better", unit_is_cost(result->test->unit));
	json_real(json, "rate", result->summary.rate);
	json_real(json, "p50_ns", percentile_ns(result->series, METRIC_P50));
	json_real(json, "p99_ns", percentile_ns(result->series, METRIC_P99));
	json_real(json, "max_ns", longest_ns(result->series));
	json_real(json, "irqs_off",
		  result->series->irqs_off > 0 ? (double)result->series->irqs_off : NAN);
	json_text(json, "irqs_off_in", result->series->irqs_off_in);
	json_real(json, "cycles", result->cycles.figure);
	json_real(json, "cycles_low", result->cycles.low);
	json_real(json, "cycles_high", result->cycles.high);
	json_text(json, "cycles_unit", result->lack == CYCLES_KNOWN ? cycles_unit(run) : NULL);
	json_real(json, "stall_share", result->stall_share);
	json_real(json, "steady", result->steady.figure);
	json_real(json, "steady_low", result->steady.low);
	json_real(json, "steady_high", result->steady.high);
	json_real(json, "quiet_share", result->quiet_share);
	json_real(json, "baseline", reference != NULL ? reference->rate : NAN);
	json_truth(json, "baseline_derived", reference != NULL && reference->derivation != NULL);
	json_real(json, "index", result->index);
	json_text(json, "group", result->test->group);
	json_real(json, "loop_ns", result->summary.loop_ns);
	json_real(json, "user_ns", result->summary.user_ns);
	json_real(json, "system_ns", result->summary.system_ns);
	json_real(json, "spread", result->summary.spread);
	json_real(json, "efficiency", result->efficiency);
	json_real(json, "same_cpu_share", together_share(result->series));
	json_text(json, "failure", result->series->failure);
	json_text(json, "skipped",
		  text_equal(result->series->skipped, "") ? "it has no result at this copy count"
							  : result->series->skipped);
	json_open(json, "samples", '[');
	for (size_t i = 0; i < result_samples(run, result); i++)
		json_real(json, NULL,
			  test_figure(result->test, copies, sample_speed(result->series, i)));
	json_close(json, ']');
	json_close(json, '}');
}

static void put_index(struct json *json, const struct table *table)
{
	json_open(json, NULL, '{');
	json_whole(json, "copies", table->section->copies);
	json_whole(json, "items", table->totals.items);
	json_real(json, "sum", table->totals.sum);
	json_real(json, "average", table->totals.average);
	json_real(json, "score", table->totals.score);
	json_real(json, "score_per_ghz", table->score_per_ghz.figure);
	json_real(json, "score_per_ghz_low", table->score_per_ghz.low);
	json_real(json, "score_per_ghz_high", table->score_per_ghz.high);
	json_real(json, "shared_score",
		  table->shared_totals.items == SHARED_TEST_COUNT ? table->shared_totals.score
								  : NAN);
	json_real(json, "suite_score",
		  table->suite_totals.items == INDEX_TEST_COUNT ? table->suite_totals.score : NAN);
	json_real(json, "unixbench_score",
		  table->unixbench_totals.items == UNIXBENCH_TEST_COUNT
			  ? table->unixbench_totals.score
			  : NAN);
	json_real(json, "time",
		  table->section->undated ? NAN
					  : floor((double)table->section->first.time_ms / 1000));
	json_real(json, "load", table->section->first.load);
	json_real(json, "steal", steal_percent(table->section));
	json_notes(json, "note", &table->notes);
	json_close(json, '}');
}

static void put_origin(struct json *json, const struct origin *origin)
{
	if (origin == NULL) {
		json_text(json, "imported", NULL);
		return;
	}
	json_open(json, "imported", '{');
	json_text(json, "tool", origin->tool);
	json_text(json, "from", origin->place);
	json_notes(json, "warning", &origin->warnings);
	json_close(json, '}');
}

static void put_nearest(struct json *json, const struct nearest *nearest)
{
	if (nearest->peer == NULL) {
		json_text(json, "nearest", NULL);
		return;
	}
	json_open(json, "nearest", '{');
	json_text(json, "baseline", nearest->peer->name);
	json_text(json, "machine", nearest->peer->machine);
	json_real(json, "score_percent", nearest->score_percent);
	json_real(json, "score_per_ghz_percent", nearest->per_ghz_percent);
	json_close(json, '}');
}

static void put_report(struct json *json, const struct report *report)
{
	const struct run *const run = report->run;

	json_open(json, NULL, '{');
	json_text(json, "kindex", run->kindex);
	json_text(json, "label", run->label);
	json_truth(json, "complete", run->incomplete == NULL);
	json_truth(json, "threads", run->kind.in_threads);
	json_whole(json, "seed", run->seed);
	json_text(json, "baseline", report->baseline->name);
	put_nearest(json, &report->nearest);
	put_origin(json, run->origin);
	put_machine(json, run);
	json_open(json, "results", '[');
	for (size_t i = 0; i < report->table_count; i++)
		for (size_t j = 0; j < run->test_count; j++)
			if (!report->tables[i].results[j].series->is_of_other_mode)
				put_result(json, run, &report->tables[i].results[j],
					   report->tables[i].section->copies);
	json_close(json, ']');
	json_open(json, "indexes", '[');
	for (size_t i = 0; i < report->table_count; i++)
		put_index(json, &report->tables[i]);
	json_close(json, ']');
	json_notes(json, "note", &report->notes);
	json_close(json, '}');
}

/* One report is an object; several are an array of them. */
static void render_json(struct report *const *reports, size_t count, struct output *output)
{
	struct json json = {.out = output->file};

	if (count > 1)
		json_open(&json, NULL, '[');
	for (size_t i = 0; i < count; i++)
		put_report(&json, reports[i]);
	if (count > 1)
		json_close(&json, ']');
}

const struct format JSON_FORMAT = {
	.name = "json",
	.reports = render_json,
	.comparison = render_comparison_json,
	.history = render_history_json,
	.fleet = render_fleet_json,
	.profile = render_profile_json,
	.failure = render_failure_json,
	.series = render_series_json,
};
