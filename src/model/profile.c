#include "model/profile.h"

#include "base/source.h"
#include "model/record/writer.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define FIRST_RECORD "kindex-profile"
#define PROFILE_MAX_BYTES (UINT64_C(16) << 20)

/* Low enough that no sum over a file can overflow. */
#define MOST_SAMPLES (UINT64_C(1) << 40)

enum { PROFILE_FORMAT = 1 };

static void write_head(struct writer *writer, const struct profile *profile)
{
	writer_begin(writer, FIRST_RECORD);
	writer_whole(writer, "format", PROFILE_FORMAT);
	writer_end(writer);

	writer_begin(writer, "machine");
	writer_text(writer, "host", profile->host);
	writer_text(writer, "kernel", profile->kernel);
	writer_text(writer, RECORD_TEXT_KEY, profile->cpu_model);
	writer_end(writer);

	writer_begin(writer, "test");
	writer_text(writer, "name", profile->test);
	writer_whole(writer, "version", profile->version);
	writer_whole(writer, "loops", profile->tree.loops);
	writer_whole(writer, "elapsed_ns", profile->elapsed_ns);
	writer_end(writer);

	writer_begin(writer, "samples");
	writer_whole(writer, "period_ns", profile->tree.period_ns);
	writer_whole(writer, "system", call_tree_total(&profile->tree));
	writer_whole(writer, "user", profile->user_samples);
	writer_whole(writer, "other", profile->other_samples);
	writer_end(writer);
}

void profile_write(const struct profile *profile, int descriptor, struct error *error)
{
	struct writer writer = {.descriptor = descriptor};

	write_head(&writer, profile);
	for (size_t i = 1; i < profile->tree.count; i++) {
		writer_begin(&writer, "function");
		writer_whole(&writer, "samples", profile->tree.calls[i].count);
		writer_text(&writer, "name", profile->tree.calls[i].name);
		writer_end(&writer);
	}
	writer_begin(&writer, "end");
	writer_whole(&writer, "records", writer.records);
	writer_end(&writer);
	if (!writer_flush(&writer))
		error_set(error, "cannot write %s: %s", profile->path, strerror(errno));
	writer_free(&writer);
}

static void require(const struct source *source, bool holds, const char *problem)
{
	if (!holds)
		source_refuse(source, "the profile is damaged: %s", problem);
}

/* Moves on, once the fields that were asked of the last record have proved sound. */
static void next_record(struct source *source, struct record *record)
{
	if (record->bad_key != NULL)
		source_refuse(source, "the profile is damaged: '%s' is missing or wrong",
			      record->bad_key);
	if (!source_next(source) || (source->line.unfinished && !source->line.too_long))
		source_refuse(source, "the profile is cut short: it has no closing record");
	else
		source_require_text(source);

	const char *const problem =
		error_is_set(source->error) ? NULL : record_parse(source->line.text, record);

	require(source, problem == NULL, problem);
	/* An empty record is of no type, so that the reader runs out. */
	if (error_is_set(source->error))
		*record = (struct record){.type = ""};
}

static void require_type(const struct source *source, const struct record *record, const char *type)
{
	require(source, record_is(record, type), "an unknown kind of record, or one out of place");
}

static void read_format(struct source *source, struct record *record)
{
	if (!source_next(source) || record_parse(source->line.text, record) != NULL ||
	    !record_is(record, FIRST_RECORD))
		source_refuse(source, "this is not a kindex profile ('profile TEST' saves one)");

	const uint64_t format = record_within(record, "format", 1, UINT64_MAX);

	if (format > PROFILE_FORMAT)
		source_refuse(source,
			      "profile format %" PRIu64
			      " is newer than this kindex, which reads up to %d (upgrade kindex)",
			      format, PROFILE_FORMAT);
}

/* Gives the samples in the kernel. */
static uint64_t read_head(struct source *source, struct record *record, struct profile *profile)
{
	next_record(source, record);
	require_type(source, record, "machine");
	profile->host = text_copy(record_find(record, "host"));
	profile->kernel = text_copy(record_find(record, "kernel"));
	profile->cpu_model = text_copy(record_find(record, RECORD_TEXT_KEY));

	next_record(source, record);
	require_type(source, record, "test");
	profile->test = text_copy(record_name(record, "name"));
	profile->version = record_whole(record, "version");
	profile->tree.loops = record_within(record, "loops", 1, UINT64_MAX);
	profile->elapsed_ns = record_within(record, "elapsed_ns", 1, UINT64_MAX);

	next_record(source, record);
	require_type(source, record, "samples");
	profile->tree.period_ns = record_within(record, "period_ns", 1, UINT64_MAX);

	const uint64_t system_samples = record_within(record, "system", 0, MOST_SAMPLES);

	profile->user_samples =
		record_within(record, "user", system_samples > 0 ? 0 : 1, MOST_SAMPLES);
	profile->other_samples = record_within(record, "other", 0, MOST_SAMPLES);
	return system_samples;
}

bool profile_read(struct profile *profile, const char *path, struct error *error)
{
	struct source *const source = source_open(path, PROFILE_MAX_BYTES, error);
	struct record record = {.type = ""};

	if (source == NULL)
		return false;
	profile->path = text_copy(path);
	read_format(source, &record);

	const uint64_t system_samples = read_head(source, &record, profile);

	for (next_record(source, &record); record_is(&record, "function");
	     next_record(source, &record)) {
		const size_t call =
			call_tree_append(&profile->tree, CALL_ROOT, record_text(&record, "name"));

		profile->tree.calls[call].count =
			record_within(&record, "samples", 1, MOST_SAMPLES);
	}
	require_type(source, &record, "end");
	require(source, record_whole(&record, "records") == source->reader.number - 1,
		"a line was lost or added");
	require(source, call_tree_total(&profile->tree) == system_samples,
		"the functions do not add up to the system time");
	require(source, !source_next(source), "something follows the closing record");
	source_close(source);
	return !error_is_set(error);
}

void profile_free(struct profile *profile)
{
	call_tree_free(&profile->tree);
	free(profile->path);
	free(profile->test);
	free(profile->host);
	free(profile->kernel);
	free(profile->cpu_model);
}
