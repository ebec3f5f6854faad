/* Buffers, within a share of the memory that the machine or the cgroup has. */
#ifndef KINDEX_HARNESS_MEMORY_H
#define KINDEX_HARNESS_MEMORY_H

#include "loop.h"

enum { CHUNK_BYTES = 64 << 10, MEBIBYTE = 1 << 20 };

/* For the descriptor of a test whose loop moves this many bytes. A megabyte is a million, as in
 * lmbench. */
#define BANDWIDTH(bytes) .unit = "MB/s", .scale = (bytes) / 1e6

/* Skips the test if all copies together would take more than the share. */
void memory_require(size_t bytes);

/* A size well beyond the last cache, and a multiple of `step`. Skips the test if none fits. */
size_t memory_beyond_cache(size_t step);

/* A buffer that is worked through in steps, round and round. */
struct sweep {
	unsigned char *start;
	size_t bytes;
	size_t offset;
};

/* Fresh memory, not yet touched. */
unsigned char *memory_map(size_t bytes);

/* Every page is written, so that none is the shared page of zeros. */
struct sweep sweep_of(size_t bytes);

static inline void *sweep_next(struct sweep *sweep, size_t step)
{
	unsigned char *const place = sweep->start + sweep->offset;

	sweep->offset = sweep->offset + step < sweep->bytes ? sweep->offset + step : 0;
	return place;
}

/* Loads every machine word of a chunk. */
void read_chunk(const void *chunk);

#endif
