#include "model/run/reader.h"

#include "base/text.h"
#include "model/record/record.h"
#include "model/run/run.h"

#include <inttypes.h>
#include <string.h>

/* A kernel that panics cuts the last record short. Only damage that a record follows is more than
 * an early end. */
static void refuse_unless_last(struct source *source)
{
	const uint64_t damaged_line = source->reader.number;
	struct frame frame;

	while (source_next(source))
		if (frame_find(&source->line, &frame) != FRAME_NONE)
			error_set(source->error,
				  "%s:%" PRIu64
				  ": this record is damaged: its checksum does not match",
				  source->path, damaged_line);
}

static char *unframe(const struct run_stream *stream)
{
	struct source *const source = stream->source;
	struct frame frame;
	const enum frame_finding finding = frame_find(&source->line, &frame);

	if (finding == FRAME_DAMAGED)
		refuse_unless_last(source);
	if (finding != FRAME_GOOD)
		return NULL;
	if (frame.number == 1 && stream->records > 0)
		source_refuse(source, "a second run starts here (put each in a file of its own)");
	if (frame.number != stream->records + 1)
		source_refuse(source,
			      "the log is damaged: record %" PRIu64 " stands where %" PRIu64
			      " should",
			      frame.number, stream->records + 1);
	return error_is_set(source->error) ? NULL : frame.record;
}

static char *plain_line(const struct source *source)
{
	char *const text = source->line.text;

	/* A crash can leave half a line, whose last number may lack digits, or a tail of NULs. The
	 * closing record is whole if it has its status, as when an editor drops the last newline.
	 */
	if (source->line.unfinished &&
	    !(text_starts_with(text, "end ") && strstr(text, "complete") != NULL))
		return NULL;
	return source_require_text(source) && *text_trim(text) != '\0' ? text_trim(text) : NULL;
}

bool run_stream_next(struct run_stream *stream, struct record *record)
{
	struct source *const source = stream->source;

	while (source_next(source)) {
		if (stream->records == 0)
			stream->framed = !text_starts_with(source->line.text, RUN_FIRST_RECORD " ");
		if (stream->records == 0 && !stream->framed &&
		    strchr(source->line.text, '\r') != NULL)
			source_refuse(
				source,
				"its lines end in CR alone (convert them with tr '\\r' '\\n')");

		char *const text = stream->framed ? unframe(stream) : plain_line(source);

		if (text == NULL && stream->records == 0 && stream->preamble != NULL)
			transcript_add(stream->preamble, source);
		if (text == NULL)
			continue;

		const char *const problem = record_parse(text, record);

		if (problem != NULL)
			source_refuse(source, "the run file is damaged: %s", problem);
		stream->records++;
		return problem == NULL;
	}
	return false;
}
