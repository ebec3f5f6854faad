/* Bytes of any kind, on the heap. */
#ifndef KINDEX_BYTES_H
#define KINDEX_BYTES_H

#include "base/base.h"

#include <stddef.h>
#include <stdint.h>

struct bytes {
	uint8_t *data;
	size_t size;
	size_t capacity;
};

void bytes_add(struct bytes *bytes, const void *data, size_t size);
void bytes_add_text(struct bytes *bytes, const char *text);

/* Two digits a byte. False if the text is anything else. */
bool bytes_add_hex(struct bytes *bytes, const char *digits);

/* Up to `most` bytes from the start of a regular file, or as many as came before an error. */
struct bytes bytes_of_file(const char *path, size_t most, struct error *error);
struct bytes bytes_within_file(const char *path, uint64_t offset, size_t most, struct error *error);

/* A little-endian number of `size` bytes, or 0 if it lies beyond the end. */
uint64_t bytes_number(const struct bytes *bytes, uint64_t offset, size_t size);

#endif
