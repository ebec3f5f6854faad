/* A user's file, read line by line. An error names file and line, and ends the lines. */
#ifndef KINDEX_SOURCE_H
#define KINDEX_SOURCE_H

#include "base/base.h"
#include "base/bytes.h"
#include "base/lines.h"

struct source {
	const char *path;
	uint64_t max_bytes;
	struct error *error;
	struct line line;
	struct line_reader reader;
};

/* NULL after an error. */
struct source *source_open(const char *path, uint64_t max_bytes, struct error *error);

/* Takes over a descriptor whose text goes by the name `path`. One of -1 gives NULL. */
struct source *source_from(int descriptor, const char *path, uint64_t max_bytes,
			   struct error *error);
void source_close(struct source *source);

/* Moves source->line on. A UTF-8 byte order mark is dropped. */
bool source_next(struct source *source);

/* What is wrong with the current line as text, or NULL. */
const char *source_flaw(const struct source *source);

/* Refuses the current line if it is too long or holds a NUL. */
bool source_require_text(const struct source *source);

void source_refuse(const struct source *source, const char *format, ...) PRINTF_LIKE(2, 3);

/* The lines of a file that may turn out to be a text report. A pipe cannot be read twice. */
#define TRANSCRIPT_MAX_BYTES (UINT64_C(64) << 20)

/* It starts as zeros. */
struct transcript {
	struct bytes text;
	char *flaw; /* why it is no text, with file and line; nothing is kept from there on */
};

/* Adds the source's current line. */
void transcript_add(struct transcript *transcript, const struct source *source);

/* Gives a temporary file with the text, or -1. A flaw is an error. */
int transcript_file(const struct transcript *transcript, struct error *error);
void transcript_free(struct transcript *transcript);

#endif
