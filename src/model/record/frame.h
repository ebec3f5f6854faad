/* A frame lets a record cross a console that others write to: `@kx NUMBER LENGTH CRC record`. */
#ifndef KINDEX_MODEL_RECORD_FRAME_H
#define KINDEX_MODEL_RECORD_FRAME_H

#include "base/lines.h"

#define FRAME_MARK "@kx "

enum { FRAME_HEAD_BYTES = 64 };

enum frame_finding { FRAME_NONE, FRAME_GOOD, FRAME_DAMAGED };

struct frame {
	uint64_t number; /* from 1, so that a lost line shows */
	char *record;
};

void frame_head(char head[FRAME_HEAD_BYTES], uint64_t number, const char *record, size_t length);

/* Looks anywhere in the line, and ends the record in place. */
enum frame_finding frame_find(const struct line *line, struct frame *frame);

#endif
