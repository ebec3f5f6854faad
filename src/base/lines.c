#include "base/lines.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

void lines_fill(struct line_reader *reader)
{
	memmove(reader->buffer, reader->buffer + reader->start, reader->end - reader->start);
	reader->end -= reader->start;
	reader->start = 0;

	const ssize_t got = read(reader->descriptor, reader->buffer + reader->end,
				 sizeof reader->buffer - 1 - reader->end);

	if (got > 0) {
		reader->end += (size_t)got;
		reader->bytes += (uint64_t)got;
	} else if (got == 0 || errno != EINTR) {
		reader->ended = true;
		reader->error = got < 0 ? errno : 0;
	}
}

bool lines_take(struct line_reader *reader, struct line *line)
{
	char *const text = reader->buffer + reader->start;
	const size_t held = reader->end - reader->start;
	const char *const newline = memchr(text, '\n', held);
	size_t length = newline != NULL ? (size_t)(newline - text) : held;

	if (newline == NULL && held <= LINE_MAX_BYTES && (!reader->ended || held == 0))
		return false;
	reader->start += length + (newline != NULL);
	reader->number += !reader->inside_long_line;
	line->too_long = length > LINE_MAX_BYTES || reader->inside_long_line;
	line->unfinished = newline == NULL;
	reader->inside_long_line = newline == NULL;
	while (length > 0 && text[length - 1] == '\r')
		length--;
	text[length] = '\0';
	line->text = text;
	line->length = length;
	return true;
}

bool lines_next(struct line_reader *reader, struct line *line)
{
	while (!lines_take(reader, line)) {
		if (reader->ended)
			return false;
		lines_fill(reader);
	}
	return true;
}
