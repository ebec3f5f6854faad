/* Builds a run from its records. */
#include "model/run/reading.h"

#include "model/run/run.h"

#include <inttypes.h>
#include <stdlib.h>

static const struct record_kind *kind_among(const struct record_kind *kinds,
					    const struct record *record)
{
	for (; kinds->type != NULL; kinds++)
		if (record_is(record, kinds->type))
			return kinds;
	return NULL;
}

static void take_record(struct reading *reading, struct record *record)
{
	static const struct record_kind *const KINDS[2][3] = {
		{HEAD_RECORDS, SECTION_RECORDS, BOUNDARY_RECORDS},
		{IMPORTED_HEAD_RECORDS, IMPORTED_SECTION_RECORDS, IMPORTED_BOUNDARY_RECORDS},
	};
	const struct record_kind *const *const kinds = KINDS[!reading->run->kind.has_samples];
	const struct record_kind *kind = kind_among(kinds[reading->run->section_count > 0], record);

	if (kind == NULL)
		kind = kind_among(kinds[2], record);
	reading_require(reading, !reading->ended, "something follows the closing record");
	reading_require(reading, kind != NULL, "an unknown kind of record, or one out of place");
	reading_require(reading,
			reading->run->kindex != NULL || record_is(record, "run") ||
				record_is(record, "origin"),
			"the run record is missing");
	if (kind == NULL || error_is_set(reading->stream.source->error))
		return;
	kind->take(reading, record);
	reading_require_fields(reading, record);
}

static bool find_format(struct reading *reading)
{
	struct source *const source = reading->stream.source;
	struct record record;

	if (!run_stream_next(&reading->stream, &record))
		return false;
	if (!record_is(&record, RUN_FIRST_RECORD))
		return FAIL(source->error, "%s:1: " RUN_IS_NONE, source->path);

	const uint64_t format = record_within(&record, "format", 1, UINT64_MAX);

	reading_require_fields(reading, &record);
	reading->format = format;
	if (format > RUN_FORMAT)
		source_refuse(source,
			      "run file format %" PRIu64
			      " is newer than this kindex, which reads up to %d (upgrade kindex)",
			      format, RUN_FORMAT);
	return !error_is_set(source->error);
}

static struct run *read_source(struct source *source, struct transcript *other)
{
	struct reading reading = {.stream = {.source = source, .preamble = other}};
	struct record record;

	if (!find_format(&reading))
		return NULL;

	struct run *const run = reading.run = allocate(1, sizeof *run);

	run->path = text_copy(source->path);
	run->kind = RUN_KINDS[0];
	run->kind.has_samples = reading.format != RUN_IMPORTED_FORMAT;
	while (run_stream_next(&reading.stream, &record))
		take_record(&reading, &record);
	reading_require(&reading, run->kindex != NULL, "it ends before the run record");
	if (!reading.ended)
		run->incomplete = text_copy("its file has no closing record");
	free(reading.open_samples);
	if (error_is_set(source->error)) {
		run_free(run);
		return NULL;
	}
	derive_figures(run);
	return run;
}

struct run *run_read_source(struct source *source, struct transcript *other)
{
	if (source == NULL)
		return NULL;

	struct run *const run = read_source(source, other);

	if (run == NULL && other == NULL)
		error_set(source->error, "%s:1: " RUN_IS_NONE, source->path);
	source_close(source);
	return run;
}

struct run *run_read(const char *path, struct transcript *other, struct error *error)
{
	return run_read_source(source_open(path, RUN_MAX_BYTES, error), other);
}
