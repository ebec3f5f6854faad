/* Writes records. They are held in memory until a flush, so no write falls inside a slice. */
#ifndef KINDEX_MODEL_RECORD_WRITER_H
#define KINDEX_MODEL_RECORD_WRITER_H

#include "base/bytes.h"
#include "model/record/record.h"

struct writer {
	int descriptor;
	bool framed;
	uint64_t records;
	uint64_t bytes_written;
	struct bytes held;
	size_t record_start;
};

void writer_begin(struct writer *writer, const char *type);

/* A NULL or NAN value is left out. Text past 4096 bytes is cut, to keep within the line limit. */
void writer_text(struct writer *writer, const char *key, const char *value);
void writer_whole(struct writer *writer, const char *key, uint64_t value);
void writer_real(struct writer *writer, const char *key, double value);
void writer_end(struct writer *writer);

/* A whole record with at most one field. */
void writer_simple(struct writer *writer, const char *type, const char *key, const char *value);

/* Appends the fields of another record. */
void writer_fields(struct writer *writer, const struct record *record);
void writer_copy(struct writer *writer, const struct record *record);

/* False with errno set. */
bool writer_flush(struct writer *writer);

/* Moves what is held to a scratch file, to be read from the start; or gives -1. */
int writer_to_scratch_file(struct writer *writer, struct error *error);

/* Frees what is held; the descriptor stays open. */
void writer_free(struct writer *writer);

#endif
