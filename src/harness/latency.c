#include "harness/latency.h"

#include "harness/harness.h"

static struct histogram histogram;

static void fill_page(struct histogram_page *page, uint64_t first)
{
	for (size_t i = 0; i < PAGE_BUCKETS && first + i < HISTOGRAM_BUCKETS; i++)
		page->counts[i] = (uint32_t)histogram.counts[first + i];
	page->max_ns = histogram.max_ns;
}

struct latencies LATENCIES = {.opens_ns = UINT64_MAX, .fill_page = fill_page};

void latency_note(uint64_t event_ns, uint64_t running_ns)
{
	if (event_ns >= LATENCIES.opens_ns)
		histogram_add(&histogram, greatest(running_ns, event_ns + 1) - event_ns, 1);
}
