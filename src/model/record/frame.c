#include "model/record/record.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint32_t checksum(const char *data, size_t length)
{
	uint32_t sum = UINT32_MAX;

	for (size_t i = 0; i < length; i++) {
		sum ^= (unsigned char)data[i];
		for (int bit = 0; bit < 8; bit++)
			sum = sum >> 1 ^ ((sum & 1) != 0 ? 0xedb88320U : 0);
	}
	return ~sum;
}

void frame_head(char head[FRAME_HEAD_BYTES], uint64_t number, const char *record, size_t length)
{
	snprintf(head, FRAME_HEAD_BYTES, "%s%" PRIu64 " %zu %08" PRIx32 " ", FRAME_MARK, number,
		 length, checksum(record, length));
}

static char *find_mark(const struct line *line)
{
	/* Serial lines carry stray NULs, so the search goes on past them. */
	for (char *part = line->text; part < line->text + line->length; part += strlen(part) + 1) {
		char *const mark = strstr(part, FRAME_MARK);

		if (mark != NULL)
			return mark;
	}
	return NULL;
}

enum frame_finding frame_find(const struct line *line, struct frame *frame)
{
	char *const mark = find_mark(line);
	char *next = NULL;
	char expected[FRAME_HEAD_BYTES];

	if (mark == NULL)
		return FRAME_NONE;
	frame->number = strtoull(mark + strlen(FRAME_MARK), &next, 10);

	const uint64_t length = strtoull(next, &next, 10);
	const size_t sum_bytes = strlen(" 01234567 ");

	if (length > LINE_MAX_BYTES || strlen(next) < sum_bytes + length)
		return FRAME_DAMAGED;
	frame->record = next + sum_bytes;
	frame_head(expected, frame->number, frame->record, (size_t)length);
	if (strncmp(mark, expected, strlen(expected)) != 0)
		return FRAME_DAMAGED;
	frame->record[length] = '\0';
	return FRAME_GOOD;
}
