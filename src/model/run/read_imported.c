/* The records of an imported report, and the check of the index that it printed. */
#include "model/run/reader.h"

#include "base/number.h"
#include "base/text.h"
#include "model/derivations.h"
#include "model/known_tests.h"
#include "model/run/run.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WARNINGS = 200 };

/* An imported count has no margin of its own. */
static const double COUNTED_MARGIN_PERCENT = 2;

/* For an exact tie, which may have been rounded either way. */
static const double TIE = 1e-9;

/* The record that the texts come from does not last. */
static const char *keep_text(struct origin *origin, const char *text)
{
	words_add(&origin->warning_texts, text);
	return origin->warning_texts.list[origin->warning_texts.count - 1];
}

static void warn(const struct run_reader *reader, struct note warning)
{
	struct origin *const origin = reader->run->origin;

	if (origin->warnings.count == MOST_WARNINGS)
		return;
	warning.subject = keep_text(origin, warning.subject);
	warning.detail = keep_text(origin, warning.detail);
	note(&origin->warnings, warning);
}

static void take_origin(struct run_reader *reader, struct record *record)
{
	struct run *const run = reader->run;
	const char *const tool = record_find(record, "tool");

	if (!reader_require(reader, run->origin == NULL, "a second origin"))
		return;
	run->origin = allocate(1, sizeof *run->origin);
	if (tool != NULL)
		run->origin->tool = text_format("%s %s", tool, record_text(record, "version"));
	run->origin->is_ours = text_equal(tool, "kindex");
	run->origin->file = text_copy(record_text(record, "text"));
	run->origin->place = text_format("%s:%" PRIu64, record_text(record, "text"),
					 record_whole(record, "line"));
	run->kindex = text_copy(KINDEX_VERSION);
	run->label = text_copy(record_find(record, "label"));
	run->zone = text_copy(record_find(record, "zone"));
}

static void take_listed(struct run_reader *reader, struct record *record)
{
	struct run *const run = reader->run;
	const char *const name = record_name(record, "name");

	reader_require(reader, run->test_count < RUN_MAX_NAMES, "too many tests");
	reader_require(reader, run_test(run, name) == NULL, "a test stands twice");
	*APPEND(run->tests, run->test_count) = (struct test){
		.name = text_copy(name),
		.label = text_copy(record_text(record, "text")),
		.unit = text_copy(record_text(record, "unit")),
		.group = text_copy(record_find(record, "group")),
		.suite = text_copy(known_test_named(name).suite),
		.in_threads = run->kind.in_threads,
		.scale = 1,
		.in_index_suite = text_equal(record_find(record, "suite"), INDEX_SUITE),
		.margin_percent = COUNTED_MARGIN_PERCENT,
	};
}

/* A second one is that of `import --baseline`. */
static void take_baseline(struct run_reader *reader, struct record *record)
{
	struct run *const run = reader->run;

	if (run->origin->printed == NULL) {
		run->origin->printed = run->baseline;
		run->baseline = NULL;
	}
	reader_take_baseline(reader, record);
}

static void take_remark(struct run_reader *reader, struct record *record)
{
	warn(reader, (struct note){NOTE_REMARK, .detail = record_text(record, "text")});
}

static uint64_t optional_whole(struct record *record, const char *key, uint64_t high)
{
	return record_find(record, key) != NULL ? record_within(record, key, 0, high) : 0;
}

static void take_section(struct run_reader *reader, struct record *record)
{
	reader_take_section(reader, record);

	struct section *const section = reader_section(reader);
	const uint64_t began_s = optional_whole(record, "began_s", LATEST_TIME_MS / 1000);
	const uint64_t ended_s =
		greatest(optional_whole(record, "ended_s", began_s + 86400), began_s);

	section->has_state = true;
	section->undated = record_find(record, "began_s") == NULL;
	section->whole = record_find(record, "whole") != NULL;
	section->first = (struct state){0, 1000 * began_s, NAN, NAN, NAN, NAN, NAN};
	section->last = (struct state){
		(ended_s - began_s) * NS_PER_SECOND, 1000 * ended_s, NAN, NAN, NAN, NAN, NAN};
	for (size_t i = 0; i < reader->run->test_count; i++)
		section->series[i].skipped = text_copy("");
}

/* The most by which a number that is printed like this may have been rounded. */
static double rounding_of(const char *number)
{
	const char *const point = strchr(number, '.');
	const char *const exponent = strchr(number, 'e');
	const double decimals = point != NULL ? (double)strcspn(point + 1, "e") : 0;

	return pow(10, (exponent != NULL ? strtod(exponent + 1, NULL) : 0) - decimals) / 2;
}

static void check_printed(const struct run_reader *reader, struct record *record, const char *key,
			  struct note misprint, double low, double high)
{
	const char *const printed = record_text(record, key);
	const double figure = record_real(record, key);
	const double slack = rounding_of(printed) + TIE * high;

	if (!(figure < low - slack || figure > high + slack))
		return;
	misprint.line = record_whole(record, "line");
	misprint.detail = printed;
	misprint.figures[0] = (low + high) / 2;
	misprint.decimals = high < 10 ? 2 : 1;
	warn(reader, misprint);
}

/* BYTE's and UnixBench's baselines have no more digits than they print. One of ours may have. */
static void check_index(const struct run_reader *reader, struct record *record,
			const struct test *test, struct statement *stated)
{
	const struct origin *const origin = reader->run->origin;
	const struct baseline *const baseline =
		origin->printed != NULL ? origin->printed : reader->run->baseline;
	const struct reference *const reference =
		baseline != NULL ? baseline_find(baseline, test->name) : NULL;

	if (!reader_require(reader, reference != NULL, "an index with no baseline"))
		return;

	const double figure = record_real(record, "figure");
	const double doubt =
		stated->rounding + (origin->is_ours ? fmin(0.05 / reference->rate, 0.05) : 0);
	const double index =
		baseline->own_index *
		(unit_is_cost(test->unit) ? reference->rate / figure : figure / reference->rate);
	const struct note misprint = {NOTE_MISPRINTED_INDEX, .subject = test->name};

	stated->index_low = index * (1 - doubt);
	stated->index_high = index * (1 + doubt);
	check_printed(reader, record, "index", misprint, stated->index_low, stated->index_high);
}

static void take_result(struct run_reader *reader, struct record *record, struct series *series)
{
	struct section *const section = reader_section(reader);
	const double figure = record_optional_real(record, "figure");

	if (!reader_require(reader, series->skipped != NULL, "a result stands twice"))
		return;

	const struct test *const test = &reader->run->tests[series - section->series];

	free(series->skipped);
	series->skipped = NULL;
	if (record_find(record, "failed") != NULL)
		series->failure = text_copy("the report has no measured results for it");
	if (isnan(figure))
		return;
	if (!baseline_figure_fits(figure))
		record->bad_key = "figure";
	if (!reader_require_fields(reader, record))
		return;
	const bool is_own_cost = series->metric != METRIC_RATE;
	struct sample *const sample = APPEND(series->samples, series->sample_count);

	sample->loops = is_own_cost ? 1 : test_speed(test, section->copies, figure);
	sample->costs[series->metric] = is_own_cost ? figure : (double)NS_PER_SECOND;
	series->stated.rounding = rounding_of(record_text(record, "figure")) / figure;
	series->stated.seconds = fmax(record_optional_real(record, "seconds"), 0);
	series->stated.samples = optional_whole(record, "samples", UINT32_MAX);
	if (record_find(record, "index") != NULL)
		check_index(reader, record, test, &series->stated);
}

static void take_total(struct run_reader *reader, struct record *record)
{
	const char *const kind = record_text(record, "kind");
	const char *const group = record_find(record, "text");
	const bool is_score = text_equal(kind, "score");
	struct moments ends[2] = {{0}};

	reader_require(reader, is_score || text_equal(kind, "sum") || text_equal(kind, "average"),
		       "an unknown kind of total");
	for (size_t i = 0; i < reader->run->test_count; i++) {
		const struct statement *const stated = &reader_section(reader)->series[i].stated;

		if (stated->index_high == 0 || !text_equal(reader->run->tests[i].group, group))
			continue;
		moments_add(&ends[0], is_score ? log(stated->index_low) : stated->index_low);
		moments_add(&ends[1], is_score ? log(stated->index_high) : stated->index_high);
	}
	if (ends[0].count == 0)
		return;

	const double times = text_equal(kind, "sum") ? (double)ends[0].count : 1;
	const struct note misprint = {NOTE_MISPRINTED_TOTAL, .subject = kind,
				      .figures = {0, (double)ends[0].count}};

	check_printed(reader, record, "figure", misprint,
		      is_score ? exp(ends[0].mean) : times * ends[0].mean,
		      is_score ? exp(ends[1].mean) : times * ends[1].mean);
}

const struct record_kind IMPORTED_HEAD_RECORDS[] = {
	{"origin", .take = take_origin},
	{"machine", .take = reader_take_fact},
	{"listed", .take = take_listed},
	{"baseline", .take = take_baseline},
	{"reference", .take = reader_take_reference},
	{"remark", .take = take_remark},
	{0},
};

const struct record_kind IMPORTED_SECTION_RECORDS[] = {
	{"result", .take_for = take_result}, {"total", .take = take_total}, {0}};

const struct record_kind IMPORTED_BOUNDARY_RECORDS[] = {
	{"section", .take = take_section}, {"end", .take = reader_take_end}, {0}};
