/* A small generator (SplitMix64) that gives the same sequence on every system. */
#ifndef KINDEX_RANDOM_H
#define KINDEX_RANDOM_H

#include <stdint.h>

/* `state` starts as the seed. */
uint64_t random_next(uint64_t *state);
uint64_t random_below(uint64_t *state, uint64_t bound);

/* For a seed or a name: it differs from call to call, and from process to process. */
uint64_t random_fresh(void);

#endif
