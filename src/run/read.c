/* Builds a run from its records, and checks that they agree with each other. */
#include "run/run.h"

#include "base/number.h"
#include "base/text.h"
#include "run/format.h"
#include "run/stream.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LATEST_TIME_MS UINT64_C(250000000000000) /* before the year 10000 */

static const double MOST_LOOPS = 1e19;
static const double FEWEST_LOOPS = 1e-6;
static const double SUM_TOLERANCE = 1e-11; /* figures are written with 15 digits */

struct slice_totals {
	uint64_t count;
	uint64_t ns;
	double loops;
};

struct reading {
	struct run_stream stream;
	struct run *run;
	struct slice_totals *open_samples; /* one for each test */
	bool ended;
};

static void require(const struct reading *reading, bool holds, const char *problem)
{
	if (!holds)
		source_refuse(reading->stream.source, "the run file is damaged: %s", problem);
}

static void require_fields(const struct reading *reading, const struct record *record)
{
	if (record->bad_key != NULL)
		source_refuse(reading->stream.source,
			      "the run file is damaged: this %s record has no valid '%s'",
			      record->type, record->bad_key);
}

static size_t find_test(const struct run *run, const char *name)
{
	size_t at = 0;

	while (at < run->test_count && !text_equal(run->tests[at].name, name))
		at++;
	return at;
}

static size_t test_of(const struct reading *reading, const struct record *record)
{
	const size_t at = find_test(reading->run, record_find(record, "test"));

	require(reading, at < reading->run->test_count, "this record names no test of the run");
	return at;
}

static struct section *current_section(const struct reading *reading)
{
	return &reading->run->sections[reading->run->section_count - 1];
}

static void take_settings(struct reading *reading, struct record *record)
{
	struct run *const run = reading->run;
	const char *const offset = record_text(record, "utc_offset");
	uint64_t digits = 0;

	require(reading, run->kindex == NULL, "a second run record");
	run->kindex = text_copy(record_name(record, "kindex"));
	run->seed = record_whole(record, "seed");
	run->samples = record_within(record, "samples", 1, UINT64_MAX);
	run->sample_ns = record_whole(record, "sample_ns");
	run->slice_ns = record_whole(record, "slice_ns");
	run->zone = text_copy(record_text(record, "zone"));
	run->label = text_copy(record_find(record, "label"));
	if (strlen(offset) != 5 || strchr("+-", *offset) == NULL ||
	    !parse_whole(offset + 1, &digits))
		record->bad_key = "utc_offset";
	run->utc_offset_s =
		(int64_t)(digits / 100 * 3600 + digits % 100 * 60) * (*offset == '-' ? -1 : 1);
}

static void take_fact(struct reading *reading, struct record *record)
{
	struct run *const run = reading->run;
	const char *const name = record_text(record, "name");
	const char *const number = record_find(record, "number");

	require(reading, run->fact_count < RUN_MAX_NAMES, "too many facts");
	for (size_t i = 0; i < run->fact_count; i++)
		require(reading, !text_equal(run->facts[i].name, name), "a fact stands twice");
	*APPEND(run->facts, run->fact_count) = (struct fact){
		.name = text_copy(name),
		.text = text_copy(number != NULL ? number : record_find(record, "text")),
		.number = record_optional_real(record, "number"),
	};
}

static void take_test(struct reading *reading, struct record *record)
{
	struct run *const run = reading->run;
	const char *const name = record_name(record, "name");
	const bool described = record_find(record, "version") != NULL;

	require(reading, run->test_count < RUN_MAX_NAMES, "too many tests");
	require(reading, find_test(run, name) == run->test_count, "a test stands twice");
	*APPEND(run->tests, run->test_count) = (struct test){
		.name = text_copy(name),
		.label = text_copy(described ? record_text(record, "text") : name),
		.unit = text_copy(described ? record_text(record, "unit") : NULL),
		.version = described ? record_within(record, "version", 1, UINT32_MAX) : 0,
	};
}

static void take_baseline(struct reading *reading, struct record *record)
{
	require(reading, reading->run->baseline == NULL, "a second baseline");
	reading->run->baseline = baseline_from_record(record);
}

static void take_reference(struct reading *reading, struct record *record)
{
	struct baseline *const baseline = reading->run->baseline;

	require(reading, baseline != NULL, "a reference with no baseline");
	require(reading, baseline->reference_count < BASELINE_MAX_REFERENCES,
		"too many references");
	baseline_add_record(baseline, record);
}

/* A section that was followed by another, or by a clean end, must be whole. */
static void check_section(const struct reading *reading)
{
	const struct run *const run = reading->run;

	for (size_t i = 0; run->section_count > 0 && i < run->test_count; i++) {
		const struct series *const series = &current_section(reading)->series[i];

		require(reading, series->failure != NULL || series->sample_count == run->samples,
			"samples are missing before this line");
	}
}

static void take_section(struct reading *reading, struct record *record)
{
	struct run *const run = reading->run;
	const uint64_t copies = record_within(record, "copies", 1, RUN_MAX_COPIES);

	check_section(reading);
	require(reading, run->test_count > 0, "no test stands before this section");
	require(reading, run->section_count < RUN_MAX_NAMES, "too many sections");
	for (size_t i = 0; i < run->section_count; i++)
		require(reading, run->sections[i].copies != copies, "a copy count stands twice");
	*APPEND(run->sections, run->section_count) = (struct section){
		.copies = copies,
		.series = allocate(run->test_count, sizeof(struct series)),
	};
	free(reading->open_samples);
	reading->open_samples = allocate(run->test_count, sizeof *reading->open_samples);
}

static void take_state(struct reading *reading, struct record *record)
{
	struct section *const section = current_section(reading);
	const struct state state = {
		.at_ns = record_whole(record, "at_ns"),
		.time_ms = record_within(record, "time_ms", 0, LATEST_TIME_MS),
		.load = record_optional_real(record, "load"),
		.steal_ticks = record_optional_real(record, "steal_ticks"),
		.total_ticks = record_optional_real(record, "total_ticks"),
	};

	require_fields(reading, record);
	require(reading, state.at_ns >= section->last.at_ns, "the monotonic clock goes back");
	if (!section->has_state)
		section->first = state;
	section->last = state;
	section->has_state = true;
}

static void take_shape(struct reading *reading, struct record *record)
{
	current_section(reading)->series[test_of(reading, record)].stretched =
		record_within(record, "stretched", 0, 1) == 1;
}

static void take_slice(struct reading *reading, struct record *record)
{
	struct slice_totals *const totals = &reading->open_samples[test_of(reading, record)];

	totals->count++;
	totals->loops += record_real(record, "loops");
	totals->ns += record_within(record, "ns", 1, UINT64_MAX);
}

static void take_sample(struct reading *reading, struct record *record)
{
	const size_t test = test_of(reading, record);
	struct section *const section = current_section(reading);
	struct series *const series = &section->series[test];
	struct slice_totals *const totals = &reading->open_samples[test];
	const uint64_t slices = record_whole(record, "slices");
	const struct sample sample = {
		.loops = record_real(record, "loops"),
		.ns = record_within(record, "ns", 1, UINT64_MAX),
		.all_loops = record_within(record, "all_loops", 1, UINT64_MAX),
		.user_ns = record_whole(record, "user_ns"),
		.system_ns = record_whole(record, "system_ns"),
	};

	record_within(record, "copies", section->copies, section->copies);
	record_within(record, "number", series->sample_count + 1, series->sample_count + 1);
	if (sample.loops < FEWEST_LOOPS || sample.loops > MOST_LOOPS)
		record->bad_key = "loops";
	require_fields(reading, record);
	require(reading, section->has_state, "no state stands before this sample");
	require(reading, reading->run->tests[test].version > 0,
		"this test has no workload version");
	require(reading,
		slices == totals->count && sample.ns == totals->ns &&
			fabs(sample.loops - totals->loops) <= SUM_TOLERANCE * sample.loops,
		"this sample is not the sum of its slices");
	*totals = (struct slice_totals){0};
	*APPEND(series->samples, series->sample_count) = sample;
}

static void take_failure(struct reading *reading, struct record *record)
{
	struct series *const series = &current_section(reading)->series[test_of(reading, record)];

	require(reading, series->failure == NULL, "a failure stands twice");
	series->failure = text_copy(record_text(record, "text"));
}

static void take_suspension(struct reading *reading, struct record *record)
{
	(void)record;
	current_section(reading)->suspensions++;
}

static void take_end(struct reading *reading, struct record *record)
{
	const char *const status = record_text(record, "status");
	const char *const cause = record_find(record, "text");
	const uint64_t records = record_whole(record, "records");

	require_fields(reading, record);
	require(reading, records == reading->stream.records - 1, "lines were lost or added");
	reading->ended = true;
	if (text_equal(status, "incomplete")) {
		reading->run->incomplete = text_copy(cause != NULL ? cause : "it ended early");
		return;
	}
	require(reading, text_equal(status, "complete"), "an unknown status");
	require(reading, reading->run->section_count > 0, "a complete run with no section");
	check_section(reading);
}

enum place { IN_HEAD, IN_SECTION, ANYWHERE };

static void take_record(struct reading *reading, struct record *record)
{
	static const struct {
		const char *type;
		enum place place;
		void (*take)(struct reading *, struct record *);
	} KINDS[] = {
		{"slice", IN_SECTION, take_slice},
		{"sample", IN_SECTION, take_sample},
		{"state", IN_SECTION, take_state},
		{"shape", IN_SECTION, take_shape},
		{"failure", IN_SECTION, take_failure},
		{"suspension", IN_SECTION, take_suspension},
		{"run", IN_HEAD, take_settings},
		{"machine", IN_HEAD, take_fact},
		{"test", IN_HEAD, take_test},
		{"baseline", IN_HEAD, take_baseline},
		{"reference", IN_HEAD, take_reference},
		{"section", ANYWHERE, take_section},
		{"end", ANYWHERE, take_end},
	};
	const enum place place = reading->run->section_count > 0 ? IN_SECTION : IN_HEAD;
	size_t kind = 0;

	while (kind < COUNT_OF(KINDS) && !record_is(record, KINDS[kind].type))
		kind++;
	require(reading, !reading->ended, "something follows the closing record");
	require(reading, kind < COUNT_OF(KINDS), "an unknown kind of record");
	require(reading, KINDS[kind].place == place || KINDS[kind].place == ANYWHERE,
		"this record is out of place");
	require(reading, reading->run->kindex != NULL || record_is(record, "run"),
		"the run record is missing");
	KINDS[kind].take(reading, record);
	require_fields(reading, record);
}

static void check_format(struct reading *reading)
{
	struct source *const source = reading->stream.source;
	struct record record;

	if (!run_stream_next(&reading->stream, &record) || !record_is(&record, RUN_FIRST_RECORD))
		die("%s:1: this is not a kindex run file, and no console log with one in it",
		    source->path);

	const uint64_t format = record_within(&record, "format", 1, UINT64_MAX);

	require_fields(reading, &record);
	if (format > RUN_FORMAT)
		source_refuse(source,
			      "run file format %" PRIu64
			      " is newer than this kindex, which reads up to %d (upgrade kindex)",
			      format, RUN_FORMAT);
}

struct run *run_read_source(struct source *source)
{
	struct run *const run = allocate(1, sizeof *run);
	struct reading reading = {.stream = {.source = source}, .run = run};
	struct record record;

	source->max_bytes = RUN_MAX_BYTES;
	run->path = text_copy(source->path);
	check_format(&reading);
	while (run_stream_next(&reading.stream, &record))
		take_record(&reading, &record);
	require(&reading, run->kindex != NULL, "it ends before the run record");
	if (!reading.ended)
		run->incomplete = text_copy("its file has no closing record");
	free(reading.open_samples);
	return run;
}

struct run *run_read(const char *path)
{
	struct source *const source = source_open(path, RUN_MAX_BYTES);
	struct run *const run = run_read_source(source);

	source_close(source);
	return run;
}
