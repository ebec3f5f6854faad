/* For the tests that go through memory by hand. Words are 32 bits wide, as in lmbench, and
 * volatile, so that no access is removed, merged or vectorised. */
#ifndef KINDEX_BY_HAND_H
#define KINDEX_BY_HAND_H

#include "harness/memory.h"

typedef volatile uint32_t word;

enum { CHUNK_WORDS = CHUNK_BYTES / sizeof(word), ROW_WORDS = 16 };

#define FOUR_WORDS(step, at)                                                                       \
	step(at);                                                                                  \
	step((at) + 1);                                                                            \
	step((at) + 2);                                                                            \
	step((at) + 3)

/* Does `step` for the offset of each word of a chunk, a cache line in each round. */
#define EACH_WORD(step)                                                                            \
	for (size_t row = 0; row < CHUNK_WORDS; row += ROW_WORDS) {                                \
		FOUR_WORDS(step, row);                                                             \
		FOUR_WORDS(step, row + 4);                                                         \
		FOUR_WORDS(step, row + 8);                                                         \
		FOUR_WORDS(step, row + 12);                                                        \
	}

#endif
