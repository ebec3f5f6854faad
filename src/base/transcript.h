/* The lines of a file that may turn out to be a text report. A pipe cannot be read twice. */
#ifndef KINDEX_TRANSCRIPT_H
#define KINDEX_TRANSCRIPT_H

#include "base/bytes.h"
#include "base/source.h"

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
