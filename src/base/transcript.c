#include "base/source.h"

#include "base/files.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void transcript_add(struct transcript *transcript, const struct source *source)
{
	if (transcript->flaw != NULL)
		return;
	/* A saved web page may be one long line, so only a NUL is a flaw here. */
	if (strlen(source->line.text) != source->line.length) {
		transcript->flaw = text_format("%s:%" PRIu64 ": %s", source->path,
					       source->reader.number, source_flaw(source));
	} else if (transcript->text.size + source->line.length >= TRANSCRIPT_MAX_BYTES) {
		transcript->flaw = text_format(
			"%s:%" PRIu64 ": the text is over the limit of %" PRIu64 " MiB (split it)",
			source->path, source->reader.number, TRANSCRIPT_MAX_BYTES >> 20);
	} else {
		bytes_add_text(&transcript->text, source->line.text);
		if (!source->line.too_long || !source->line.unfinished)
			bytes_add_text(&transcript->text, "\n");
	}
}

int transcript_file(const struct transcript *transcript, struct error *error)
{
	if (transcript->flaw == NULL)
		return scratch_file_with(transcript->text.data, transcript->text.size, error);
	error_set(error, "%s", transcript->flaw);
	return -1;
}

void transcript_free(struct transcript *transcript)
{
	free(transcript->text.data);
	free(transcript->flaw);
}
