/* A ring of pointers in random order. Each load needs the one before, and no prefetcher can guess
 * it. */
#ifndef KINDEX_HARNESS_CHASE_H
#define KINDEX_HARNESS_CHASE_H

#include "loop.h"

enum { LINE_BYTES = 64 };

/* One pointer in every `spacing` bytes of `memory`. `nodes` is a power of two. */
void chase_lay(unsigned char *memory, size_t nodes, size_t spacing);

/* One loop is one load. */
void chase_run(uint64_t loops);

#endif
