/* For github-action-benchmark, whose files have one direction. Ours is always customBiggerIsBetter,
 * so a time is given as its inverse. */
#include "render/format.h"

#include "base/text.h"
#include "render/json/json.h"
#include "render/words.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Takes over `text`. The action pastes it into a comment on the commit, where it must not be
 * markup. */
static void put_plain(struct json *json, const char *key, char *text)
{
	text_make_printable(text);
	for (char *letter = text; *letter != '\0'; letter++)
		if (strchr("<>`|[]", *letter) != NULL)
			*letter = '?';
	json_text(json, key, text);
	free(text);
}

static void put_entry(struct json *json, const char *test, uint64_t copies, const char *unit,
		      double value)
{
	json_open(json, NULL, '{');
	put_plain(json, "name", text_format("%s -c %" PRIu64, test, copies));
	put_plain(json, "unit", text_copy(unit));
	json_real(json, "value", value);
}

static void put_result(struct json *json, const struct run *run, const struct result *result,
		       uint64_t copies)
{
	const struct test *const test = result->test;
	const bool is_counted = unit_is_count(test->unit);
	const char *const inverse = is_counted ? METRIC_TABLE[result->series->metric].inverse_unit
				    : result->series->metric == METRIC_P50 ? "1/p50_s"
									   : "ops/s";
	const bool is_cost = unit_is_cost(test->unit);
	char *const figure = plain_figure(result->summary.rate);

	put_entry(json, test->name, copies, is_cost ? inverse : test->unit,
		  is_cost ? (result->series->metric != METRIC_RATE ? 1e9 : 1) *
				    test_speed(test, 1, result->summary.rate)
			  : result->summary.rate);
	if (!isnan(result->summary.spread))
		put_plain(json, "range", text_format("\xc2\xb1 %.1f%%", result->summary.spread));
	put_plain(json, "extra",
		  text_format("%s: %s %s, kernel %s", test->label, figure, test->unit,
			      run_fact_or(run, "kernel", "unknown")));
	json_close(json, '}');
	free(figure);
}

static void put_tail(struct json *json, const struct result *result, uint64_t copies)
{
	const double p99_ns = percentile_ns(result->series, METRIC_P99);

	if (isnan(p99_ns))
		return;

	char *const name = text_format("%s p99", result->test->name);

	put_entry(json, name, copies, "1/p99_s", 1e9 / p99_ns);
	put_plain(json, "extra", text_format("%s: %.0f p99_ns", result->test->label, p99_ns));
	json_close(json, '}');
	free(name);
}

static void render_github(struct report *const *reports, size_t count, struct output *output)
{
	const struct report *const report = reports[0];
	struct json json = {.out = output->file};

	if (count > 1) {
		error_set(&output->error,
			  "--format github takes one run, since its file stands for one commit");
		return;
	}
	json_open(&json, NULL, '[');
	for (size_t i = 0; i < report->table_count; i++) {
		const struct table *const table = &report->tables[i];

		for (size_t j = 0; j < report->run->test_count; j++)
			if (result_is_measured(&table->results[j])) {
				put_result(&json, report->run, &table->results[j],
					   table->section->copies);
				put_tail(&json, &table->results[j], table->section->copies);
			}
	}
	json_close(&json, ']');
}

const struct format GITHUB_FORMAT = {
	.name = "github",
	.reports = render_github,
};
