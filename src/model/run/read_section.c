/* The records of what was measured, and the checks that they agree with each other. */
#include "model/run/reader.h"

#include "base/number.h"
#include "base/text.h"
#include "model/run/run.h"
#include "model/splat.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double MOST_LOOPS = 1e19;
static const double FEWEST_LOOPS = 1e-6;
static const double SUM_TOLERANCE = 1e-11; /* figures are written with 15 digits */

/* A section that was followed by another, or by a clean end, must be whole. */
static void check_section(const struct run_reader *reader)
{
	const struct run *const run = reader->run;

	for (size_t i = 0; run->section_count > 0 && i < run->test_count; i++) {
		const struct series *const series = &reader_section(reader)->series[i];

		reader_require(reader,
			       series->failure != NULL || series->skipped != NULL ||
				       series->sample_count >= run->tests[i].samples,
			       "samples are missing before this line");
	}
}

void reader_take_section(struct run_reader *reader, struct record *record)
{
	struct run *const run = reader->run;
	const uint64_t copies = record_within(record, "copies", 1, RUN_MAX_COPIES);

	check_section(reader);
	reader_find_quiet(reader);
	reader_require(reader, run->test_count > 0, "no test stands before this section");
	reader_require(reader,
		       run->has_calls ? is_count(&run->kind)
				      : !is_count(&run->kind) || run->kind.had_clock_counts,
		       "its format does not fit its timing");
	reader_require(reader, run->section_count < RUN_MAX_NAMES, "too many sections");
	reader_require(reader, run_section(run, copies) == NULL, "a copy count stands twice");
	*APPEND(run->sections, run->section_count) = (struct section){
		.copies = copies,
		.series = allocate(run->test_count, sizeof(struct series)),
	};
	for (size_t i = 0; i < run->test_count; i++) {
		const struct count_mode *const mode = run->tests[i].mode;
		struct series *const series = &reader_section(reader)->series[i];

		series->metric = metric_of_unit(run->tests[i].unit);
		series->is_of_other_mode =
			run->has_calls && mode != NULL && mode->fills_cpus != (copies > 1);
		series->skipped = text_copy(series->is_of_other_mode ? "" : NULL);
	}
	free(reader->open_samples);
	reader->open_samples = allocate(run->test_count, sizeof *reader->open_samples);
}

static void take_state(struct run_reader *reader, struct record *record)
{
	struct section *const section = reader_section(reader);
	const struct state state = {
		.at_ns = record_whole(record, "at_ns"),
		.time_ms = record_within(record, "time_ms", 0, LATEST_TIME_MS),
		.load = record_optional_real(record, "load"),
		.steal_ticks = record_optional_real(record, "steal_ticks"),
		.total_ticks = record_optional_real(record, "total_ticks"),
		.busy_s = record_optional_real(record, "busy_s"),
		.own_s = record_optional_real(record, "own_s"),
	};

	reader_require_fields(reader, record);
	reader_require(reader, state.at_ns >= section->last.at_ns, "the monotonic clock goes back");
	if (!section->has_state)
		section->first = state;
	section->last = state;
	section->has_state = true;
}

static void take_shape(struct run_reader *reader, struct record *record, struct series *series)
{
	(void)reader;
	series->stretched = record_within(record, "stretched", 0, 1) == 1;
	if (record_find(record, "slice_ns") != NULL)
		series->slice_ns = record_whole(record, "slice_ns");
}

static void take_pinned(struct run_reader *reader, struct record *record, struct series *series)
{
	if (reader_require(reader,
			   series->metric != METRIC_P50 &&
				   record_find(record, "pinned_ns") != NULL &&
				   record_find(record, "stall_ns") == NULL,
			   "a pinned slice that is none"))
		reader_take_probes(reader, record, series,
				   &reader->open_samples[series - reader_section(reader)->series]);
}

static void take_splat(struct run_reader *reader, struct record *record)
{
	struct words *const splats = record_within(record, "early", 0, 1) == 1
					     ? &reader->run->early_splats
					     : &reader->run->splats;

	if (reader_require(reader, splats->count < MOST_SPLATS, "too many splats"))
		words_add(splats, record_text(record, "text"));
}

static void take_slice(struct run_reader *reader, struct record *record, struct series *series)
{
	struct section *const section = reader_section(reader);
	const size_t test = (size_t)(series - section->series);
	struct slice_totals *const totals = &reader->open_samples[test];
	const double loops = record_real(record, "loops");
	double costs[METRICS];
	const uint64_t ns = record_within(record, "ns", 1, UINT64_MAX);
	const uint64_t wide_ns =
		record_find(record, "wide_ns") != NULL ? record_whole(record, "wide_ns") : 0;

	totals->count++;
	totals->loops += loops;
	totals->ns += ns;
	if (record_find(record, "pairs") != NULL) {
		const uint64_t pairs = record_within(record, "pairs", 1, section->copies);

		series->pairs += pairs;
		series->pairs_together += record_within(record, "together", 0, pairs);
	}
	for (enum metric metric = 0; metric < METRICS; metric++)
		costs[metric] = NAN;
	/* Counts from before the plugin were made by the guest's clock, at one instruction a
	 * nanosecond. */
	if (reader->run->has_calls)
		reader_take_count(record, series, costs);
	else
		costs[series->metric] = (double)ns;
	for (enum metric metric = 0; metric < METRICS; metric++)
		totals->costs[metric] += costs[metric];
	/* Its loops only pace the events. */
	if (series->metric == METRIC_P50)
		return;
	*APPEND(series->slices, series->slice_count) = (struct slice){
		record_find(record, "at_ns") != NULL ? record_whole(record, "at_ns") : 0,
		metric_speed(series->metric, loops, costs[series->metric]), 0, 0};
	/* Under an emulator the probes time its own tricks, not the state of a CPU. */
	if (!reader->run->kind.has_real_cpu)
		return;
	series->slices[series->slice_count - 1].wide_ns = (uint32_t)least(wide_ns, UINT32_MAX);
	if (wide_ns > 0)
		moments_add(&section->wide_probe, (double)wide_ns);
	reader_take_probes(reader, record, series, totals);
}

static void take_sample(struct run_reader *reader, struct record *record, struct series *series)
{
	struct section *const section = reader_section(reader);
	const size_t test = (size_t)(series - section->series);
	struct slice_totals *const totals = &reader->open_samples[test];
	const uint64_t slices = record_whole(record, "slices");
	const uint64_t ns = record_within(record, "ns", 1, UINT64_MAX);
	struct sample sample = {
		.ns = ns,
		.probed = totals->probed,
		.loops = record_real(record, "loops"),
		.all_loops = record_within(record, "all_loops", 1, UINT64_MAX),
		.user_ns = record_whole(record, "user_ns"),
		.system_ns = record_whole(record, "system_ns"),
	};

	record_within(record, "copies", section->copies, section->copies);
	record_within(record, "number", series->sample_count + 1, series->sample_count + 1);
	if (sample.loops < FEWEST_LOOPS || sample.loops > MOST_LOOPS)
		record->bad_key = "loops";
	reader_require_fields(reader, record);
	reader_require(reader, series->skipped == NULL, "a sample of a test that was skipped");
	reader_require(reader, section->has_state, "no state stands before this sample");
	reader_require(reader, reader->run->tests[test].version > 0,
		       "this test has no workload version");
	reader_require(reader,
		       slices == totals->count && ns == totals->ns &&
			       fabs(sample.loops - totals->loops) <= SUM_TOLERANCE * sample.loops,
		       "this sample is not the sum of its slices");
	series->chunk_count += totals->chunk_count;
	series->is_unsliced = slices == 1;
	memcpy(sample.costs, totals->costs, sizeof sample.costs);
	if (series->metric == METRIC_P50)
		reader_close_latencies(reader, series, &sample);
	*totals = (struct slice_totals){0};
	*APPEND(series->samples, series->sample_count) = sample;
}

static void take_failure(struct run_reader *reader, struct record *record, struct series *series)
{
	if (!reader_require(reader, series->failure == NULL, "a failure stands twice"))
		return;
	series->failure = text_copy(record_text(record, "text"));
}

static void take_skip(struct run_reader *reader, struct record *record, struct series *series)
{
	if (!reader_require(reader,
			    series->skipped == NULL && series->failure == NULL &&
				    series->sample_count == 0,
			    "this test cannot be skipped here"))
		return;
	series->skipped = text_copy(record_text(record, "text"));
}

static void take_suspension(struct run_reader *reader, struct record *record)
{
	(void)record;
	reader_section(reader)->suspensions++;
}

void reader_take_end(struct run_reader *reader, struct record *record)
{
	const char *const status = record_text(record, "status");
	const char *const cause = record_find(record, "text");
	const uint64_t records = record_whole(record, "records");

	reader_require_fields(reader, record);
	reader_require(reader, records == reader->stream.records - 1, "lines were lost or added");
	reader->ended = true;
	if (text_equal(status, "incomplete")) {
		reader->run->incomplete = text_copy(cause != NULL ? cause : "it ended early");
		return;
	}
	reader_require(reader, text_equal(status, "complete"), "an unknown status");
	reader_require(reader, reader->calls.count + reader_open_shared(reader) == 0,
		       "calls of no test");
	reader_require(reader, reader->run->section_count > 0, "a complete run with no section");
	check_section(reader);
}

const struct record_kind SECTION_RECORDS[] = {
	{"slice", .take_for = take_slice},
	{"pinned", .take_for = take_pinned},
	{"sample", .take_for = take_sample},
	{"state", .take = take_state},
	{"shape", .take_for = take_shape},
	{"failure", .take_for = take_failure},
	{"suspension", .take = take_suspension},
	{"skip", .take_for = take_skip},
	{"call", .take = reader_take_call},
	{"line", .take = reader_take_shared},
	{"lock", .take = reader_take_shared},
	{"entered", .take = reader_take_code},
	{"place", .take = reader_take_code},
	{"sites", .take = reader_take_code},
	{"tree", .take_for = reader_take_tree},
	{"latencies", .take_for = reader_take_latencies},
	{0},
};

const struct record_kind BOUNDARY_RECORDS[] = {{"section", .take = reader_take_section},
					       {"splat", .take = take_splat},
					       {"end", .take = reader_take_end},
					       {0}};
