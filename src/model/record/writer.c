#include "model/record/writer.h"

#include "base/base.h"
#include "base/io.h"
#include "base/text.h"
#include "model/record/record.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VALUE_MAX_BYTES = 4096 };

void writer_begin(struct writer *writer, const char *type)
{
	writer->record_start = writer->held.size;
	bytes_add_text(&writer->held, type);
}

void writer_text(struct writer *writer, const char *key, const char *value)
{
	if (value == NULL)
		return;

	const size_t length = strnlen(value, VALUE_MAX_BYTES);
	const bool keeps_spaces = text_equal(key, RECORD_TEXT_KEY);

	bytes_add_text(&writer->held, " ");
	bytes_add_text(&writer->held, key);
	bytes_add_text(&writer->held, "=");
	for (size_t i = 0; i < length; i++) {
		const unsigned char byte = (unsigned char)value[i];
		const bool plain = byte == ' ' ? keeps_spaces && i + 1 < length
					       : byte > ' ' && byte < 0x7f && byte != '%';
		char spelling[4] = {value[i], '\0'};

		if (!plain)
			snprintf(spelling, sizeof spelling, "%%%02X", byte);
		bytes_add_text(&writer->held, spelling);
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
	char *const record = text_format("%.*s", (int)(writer->held.size - writer->record_start),
					 (const char *)writer->held.data + writer->record_start);
	char head[FRAME_HEAD_BYTES];

	frame_head(head, writer->records, record, strlen(record));
	writer->held.size = writer->record_start;
	bytes_add_text(&writer->held, head);
	bytes_add_text(&writer->held, record);
	free(record);
}

void writer_end(struct writer *writer)
{
	writer->records++;
	if (writer->framed)
		put_in_frame(writer);
	bytes_add_text(&writer->held, "\n");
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
	const size_t size = writer->held.size;

	writer->held.size = 0;
	writer->bytes_written += size;
	return write_all(writer->descriptor, writer->held.data, size);
}

void writer_free(struct writer *writer)
{
	free(writer->held.data);
	writer->held = (struct bytes){0};
}
