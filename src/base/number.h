/* Strict parsing of numbers: the whole text, with no sign, space, hex or infinity. */
#ifndef KINDEX_NUMBER_H
#define KINDEX_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

#define NS_PER_US UINT64_C(1000)
#define NS_PER_MS UINT64_C(1000000)
#define NS_PER_SECOND UINT64_C(1000000000)

bool parse_whole(const char *text, uint64_t *value);
bool parse_real(const char *text, double *value);

static inline uint64_t least(uint64_t left, uint64_t right)
{
	return left < right ? left : right;
}

static inline uint64_t greatest(uint64_t left, uint64_t right)
{
	return left > right ? left : right;
}

static inline double seconds_of(uint64_t ns)
{
	return (double)ns / (double)NS_PER_SECOND;
}

#endif
