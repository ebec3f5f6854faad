/* Reads lines from a descriptor in bounded memory, whatever the input holds. */
#ifndef KINDEX_LINES_H
#define KINDEX_LINES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LINE_MAX_BYTES = 16384 };

struct line {
	char *text; /* without its LF or CRLF; valid until the next fill */
	size_t length;
	bool too_long;   /* given in pieces, all with the same line number */
	bool unfinished; /* no newline yet: a piece of a long line, or the end of the input */
};

struct line_reader {
	int descriptor;
	uint64_t number; /* of the line last taken */
	uint64_t bytes;
	bool ended;
	int error;
	bool inside_long_line;
	size_t start;
	size_t end;
	char buffer[2 * LINE_MAX_BYTES + 1];
};

/* One read. Call it when lines_take has nothing. */
void lines_fill(struct line_reader *reader);

/* A line that has already been read in, if there is one. */
bool lines_take(struct line_reader *reader, struct line *line);

/* Blocks for the next line; false at the end of input or on an error. */
bool lines_next(struct line_reader *reader, struct line *line);

#endif
