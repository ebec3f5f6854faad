#include "model/record/writer.h"

#include "base/base.h"
#include "base/io.h"
#include "base/text.h"
#include "model/record/frame.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VALUE_MAX_BYTES = 4096 };

static void append(struct writer *writer, const char *text)
{
	const size_t length = strlen(text);

	if (writer->held_bytes + length >= writer->capacity) {
		writer->capacity = 2 * (writer->held_bytes + length) + 1;
		writer->held = realloc(writer->held, writer->capacity);
		if (writer->held == NULL)
			die("out of memory");
	}
	memcpy(writer->held + writer->held_bytes, text, length + 1);
	writer->held_bytes += length;
}

void writer_begin(struct writer *writer, const char *type)
{
	writer->record_start = writer->held_bytes;
	append(writer, type);
}

void writer_text(struct writer *writer, const char *key, const char *value)
{
	if (value == NULL)
		return;

	const size_t length = strnlen(value, VALUE_MAX_BYTES);
	const bool keeps_spaces = text_equal(key, RECORD_TEXT_KEY);

	append(writer, " ");
	append(writer, key);
	append(writer, "=");
	for (size_t i = 0; i < length; i++) {
		const unsigned char byte = (unsigned char)value[i];
		const bool plain = byte == ' ' ? keeps_spaces && i + 1 < length
					       : byte > ' ' && byte < 0x7f && byte != '%';
		char spelling[4] = {value[i], '\0'};

		if (!plain)
			snprintf(spelling, sizeof spelling, "%%%02X", byte);
		append(writer, spelling);
	}
}

void writer_whole(struct writer *writer, const char *key, uint64_t value)
{
	char digits[24];

	snprintf(digits, sizeof digits, "%" PRIu64, value);
	writer_text(writer, key, digits);
}

void writer_real(struct writer *writer, const char *key, double value)
{
	char digits[32];

	snprintf(digits, sizeof digits, "%.15g", value);
	writer_text(writer, key, isfinite(value) ? digits : NULL);
}

static void put_in_frame(struct writer *writer)
{
	char *const record = text_copy(writer->held + writer->record_start);
	char head[FRAME_HEAD_BYTES];

	frame_head(head, writer->records, record, strlen(record));
	writer->held_bytes = writer->record_start;
	append(writer, head);
	append(writer, record);
	free(record);
}

void writer_end(struct writer *writer)
{
	writer->records++;
	if (writer->framed)
		put_in_frame(writer);
	append(writer, "\n");
}

void writer_simple(struct writer *writer, const char *type, const char *key, const char *value)
{
	writer_begin(writer, type);
	writer_text(writer, key, value);
	writer_end(writer);
}

void writer_fields(struct writer *writer, const struct record *record)
{
	for (size_t i = 0; i < record->field_count; i++)
		writer_text(writer, record->fields[i].key, record->fields[i].value);
}

void writer_copy(struct writer *writer, const struct record *record)
{
	writer_begin(writer, record->type);
	writer_fields(writer, record);
	writer_end(writer);
}

bool writer_flush(struct writer *writer)
{
	const size_t size = writer->held_bytes;

	writer->held_bytes = 0;
	writer->bytes_written += size;
	return write_all(writer->descriptor, writer->held, size);
}

void writer_free(struct writer *writer)
{
	free(writer->held);
	writer->held = NULL;
	writer->held_bytes = 0;
	writer->capacity = 0;
}
