/* A 64-bit hash of contents (FNV-1a), to tell whether two things are the same. It starts as 0. */
#ifndef KINDEX_BASE_DIGEST_H
#define KINDEX_BASE_DIGEST_H

#include <stddef.h>
#include <stdint.h>

void digest_add(uint64_t *digest, const void *data, size_t size);
void digest_add_number(uint64_t *digest, uint64_t number);
void digest_add_text(uint64_t *digest, const char *text); /* NULL counts as empty */

/* Of a regular file's contents; 0 for anything else, and if it cannot be read. */
uint64_t digest_of_file(const char *path);

#endif
