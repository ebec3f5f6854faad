/* Times in buckets that are at most a 64th of their value wide. */
#ifndef KINDEX_BASE_HISTOGRAM_H
#define KINDEX_BASE_HISTOGRAM_H

#include <stddef.h>
#include <stdint.h>

enum { BUCKETS_IN_OCTAVE = 64, HISTOGRAM_BUCKETS = 35 * BUCKETS_IN_OCTAVE }; /* to 18 minutes */

/* It starts as zeros. */
struct histogram {
	uint64_t counts[HISTOGRAM_BUCKETS];
	uint64_t events;
	uint64_t max_ns;
};

/* The lowest time in it. */
uint64_t bucket_ns(size_t bucket);

void histogram_add(struct histogram *histogram, uint64_t ns, uint64_t count);
void histogram_merge(struct histogram *sum, const struct histogram *part);

/* The time that this share of the events stays below. It must have some. */
double histogram_percentile(const struct histogram *histogram, double share);

#endif
