#include "base/histogram.h"

#include "base/number.h"

static size_t bucket_of(uint64_t ns)
{
	size_t halvings = 0;

	while (ns >> halvings >= (uint64_t)2 * BUCKETS_IN_OCTAVE)
		halvings++;
	return (size_t)least(halvings * BUCKETS_IN_OCTAVE + (ns >> halvings),
			     HISTOGRAM_BUCKETS - 1);
}

uint64_t bucket_ns(size_t bucket)
{
	const size_t halvings = (size_t)greatest(bucket / BUCKETS_IN_OCTAVE, 1) - 1;

	return (uint64_t)(bucket - halvings * BUCKETS_IN_OCTAVE) << halvings;
}

void histogram_add(struct histogram *histogram, uint64_t ns, uint64_t count)
{
	histogram->counts[bucket_of(ns)] += count;
	histogram->events += count;
	histogram->max_ns = greatest(histogram->max_ns, count > 0 ? ns : 0);
}

void histogram_merge(struct histogram *sum, const struct histogram *part)
{
	for (size_t i = 0; i < HISTOGRAM_BUCKETS; i++)
		sum->counts[i] += part->counts[i];
	sum->events += part->events;
	sum->max_ns = greatest(sum->max_ns, part->max_ns);
}

/* A bucket's events are taken to lie evenly in it. */
double histogram_percentile(const struct histogram *histogram, double share)
{
	double rest = share * (double)histogram->events;
	size_t bucket = 0;

	while (rest > (double)histogram->counts[bucket] && bucket + 1 < HISTOGRAM_BUCKETS)
		rest -= (double)histogram->counts[bucket++];

	const uint64_t low = bucket_ns(bucket);
	const uint64_t high = least(bucket_ns(bucket + 1), greatest(histogram->max_ns, low + 1));

	return (double)low + (double)(high - low) * rest / (double)histogram->counts[bucket];
}
