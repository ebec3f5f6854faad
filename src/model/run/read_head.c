/* The records before the first section: settings, machine, tests and baseline. */
#include "model/run/reader.h"

#include "base/number.h"
#include "base/text.h"
#include "model/derivations.h"
#include "model/run/run.h"

#include <math.h>
#include <string.h>

static void take_settings(struct run_reader *reader, struct record *record)
{
	struct run *const run = reader->run;
	const char *const offset = record_text(record, "utc_offset");
	uint64_t digits = 0;

	if (!reader_require(reader, run->kindex == NULL, "a second run record"))
		return;
	run->kindex = text_copy(record_name(record, "kindex"));
	run->seed = record_whole(record, "seed");
	run->samples =
		record_within(record, "samples", reader->format == RUN_INDEX_FORMAT, UINT64_MAX);
	run->sample_ns = record_whole(record, "sample_ns");
	run->slice_ns = record_whole(record, "slice_ns");
	run->sweep = record_find(record, "sweep") != NULL;
	if (record_find(record, "experiment") != NULL)
		run->boot_plan = (struct boot_plan){record_whole(record, "experiment"),
						    record_whole(record, "first_look"),
						    record_optional_real(record, "margin"),
						    record_find(record, "same_kernel") != NULL};
	run->zone = text_copy(record_text(record, "zone"));
	run->label = text_copy(record_find(record, "label"));
	if (strlen(offset) != 5 || strchr("+-", *offset) == NULL ||
	    !parse_whole(offset + 1, &digits))
		record->bad_key = "utc_offset";
	run->utc_offset_s =
		(int64_t)(digits / 100 * 3600 + digits % 100 * 60) * (*offset == '-' ? -1 : 1);
}

static void take_kind(const struct run_reader *reader, const char *name)
{
	const struct run_kind *const kind = kind_named(name);
	const struct run_kind before = reader->run->kind;

	reader_require(reader, kind != NULL, "an unknown kind of timing");
	reader_require(reader, reader->run->test_count == 0, "the timing stands after a test");
	if (kind != NULL)
		reader->run->kind = *kind;
	reader->run->kind.has_samples = before.has_samples;
	reader->run->kind.in_threads = before.in_threads;
	reader->run->has_calls |= reader->format > RUN_PLUGIN_FORMAT && before.has_samples &&
				  is_count(&reader->run->kind);
}

void reader_take_fact(struct run_reader *reader, struct record *record)
{
	struct run *const run = reader->run;
	const char *const name = record_text(record, "name");
	const char *const number = record_find(record, "number");

	reader_require(reader, run->fact_count < RUN_MAX_NAMES, "too many facts");
	for (size_t i = 0; i < run->fact_count; i++)
		reader_require(reader, !text_equal(run->facts[i].name, name),
			       "a fact stands twice");
	if (text_equal(name, "timing"))
		take_kind(reader, record_find(record, "text"));
	if (text_equal(name, COPIES_FACT)) {
		run->kind.in_threads = true;
		reader_require(reader,
			       text_equal(record_find(record, "text"), COPIES_ARE_THREADS) &&
				       run->test_count == 0,
			       "an unknown kind of copy, or one out of place");
	}
	*APPEND(run->facts, run->fact_count) = (struct fact){
		.name = text_copy(name),
		.text = text_copy(number != NULL ? number : record_find(record, "text")),
		.number = record_optional_real(record, "number"),
	};
}

static void take_test(struct run_reader *reader, struct record *record)
{
	struct run *const run = reader->run;
	const char *const mode_name = record_find(record, "mode");
	const struct count_mode *const mode =
		mode_name != NULL ? mode_named(&run->kind, mode_name) : run->kind.modes[0];
	char *name = text_copy(record_name(record, "name"));
	const bool described = record_find(record, "version") != NULL;
	const bool counted = described && is_count(&run->kind);
	const bool has_pace = reader->format != RUN_INDEX_FORMAT;
	const double scale = has_pace ? record_optional_real(record, "scale") : NAN;

	if (mode_name != NULL)
		join_onto(&name, MODE_SEPARATOR, mode_name);
	if (mode_name != NULL && mode == NULL)
		record->bad_key = "mode";
	if (!isnan(scale) && !baseline_figure_fits(scale))
		record->bad_key = "scale";
	reader_require(reader, run->test_count < RUN_MAX_NAMES, "too many tests");
	reader_require(reader, run_test(run, name) == NULL, "a test stands twice");
	*APPEND(run->tests, run->test_count) = (struct test){
		.name = name,
		.mode = mode,
		.label = text_copy(described ? record_text(record, "text") : name),
		.unit = text_copy(described ? record_text(record, "unit") : NULL),
		.suite = text_copy(has_pace ? record_find(record, "suite") : INDEX_SUITE),
		.in_threads = run->kind.in_threads || (mode != NULL && mode->in_threads),
		.scale = isnan(scale) ? 1 : scale,
		.in_index_suite =
			!has_pace || text_equal(record_find(record, "suite"), INDEX_SUITE),
		.samples =
			has_pace ? record_within(record, "samples", 1, UINT64_MAX) : run->samples,
		.sample_ns = has_pace ? record_whole(record, "sample_ns") : run->sample_ns,
		.version = described ? record_within(record, "version", 1, UINT32_MAX) : 0,
		.margin_percent = counted ? record_real(record, "margin") : NAN,
	};
	reader_require(reader,
		       counted && mode != NULL
			       ? metric_of_unit(run->tests[run->test_count - 1].unit) ==
					 mode->metric
			       : !unit_is_count(run->tests[run->test_count - 1].unit),
		       "this test's unit does not fit the run's timing");
}

static void take_origin(struct run_reader *reader, struct record *record)
{
	char **const text =
		record_is(record, "command") ? &reader->run->command : &reader->run->target;

	if (!reader_require(reader, *text == NULL, "this record stands twice"))
		return;
	*text = text_copy(record_text(record, "text"));
}

static void take_pairing(struct run_reader *reader, struct record *record)
{
	reader->run->pair = (struct pair){
		.id = record_within(record, "id", 1, UINT64_MAX),
		.side = record_within(record, "side", 0, 1),
		.margin_percent = record_optional_real(record, "margin"),
		/* An older kindex does not say, and its target tells best. */
		.shares_machine =
			record_find(record, "shared") != NULL
				? record_within(record, "shared", 0, 1) == 1
				: !run_is_of_guest(reader->run) &&
					  (reader->run->target == NULL ||
					   !text_starts_with(reader->run->target, "ssh:")),
	};
}

static void take_config(struct run_reader *reader, struct record *record)
{
	struct words *const config = &reader->run->config;

	if (reader_require(reader, config->count < RUN_MAX_OPTIONS, "too many options"))
		for (size_t i = 0; i < record->field_count; i++)
			words_take(config, text_format("%s=%s", record->fields[i].key,
						       record->fields[i].value));
}

void reader_take_baseline(struct run_reader *reader, struct record *record)
{
	if (!reader_require(reader, reader->run->baseline == NULL, "a second baseline"))
		return;
	reader->run->baseline = baseline_from_record(record);
}

void reader_take_reference(struct run_reader *reader, struct record *record)
{
	struct baseline *const baseline = reader->run->baseline;

	if (!reader_require(reader, baseline != NULL, "a reference with no baseline"))
		return;
	reader_require(reader, baseline->reference_count < BASELINE_MAX_REFERENCES,
		       "too many references");
	baseline_add_record(baseline, record);
}

const struct record_kind HEAD_RECORDS[] = {
	{"run", .take = take_settings},
	{"command", .take = take_origin},
	{"target", .take = take_origin},
	{"pair", .take = take_pairing},
	{"machine", .take = reader_take_fact},
	{"config", .take = take_config},
	{"functions", .take = reader_take_code},
	{"test", .take = take_test},
	{"baseline", .take = reader_take_baseline},
	{"reference", .take = reader_take_reference},
	{0},
};
