/* The histogram of a sample of latency. */
#include "model/run/reader.h"

#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void reader_take_latencies(struct run_reader *reader, struct record *record, struct series *series)
{
	struct words items = words_between(record_text(record, "list"), ",");

	reader_require(reader, series->metric == METRIC_P50, "latencies of a test that has none");
	if (series->latencies == NULL)
		series->latencies = allocate(LATENCY_HISTOGRAMS, sizeof *series->latencies);

	struct histogram *const open = &series->latencies[OPEN_SAMPLE];

	for (size_t i = 0; i < items.count; i++) {
		char *const colon = strchr(items.list[i], ':');
		uint64_t ns = 0;
		uint64_t count = 0;

		if (colon != NULL)
			*colon = '\0';
		if (colon != NULL && parse_whole(items.list[i], &ns) && ns > 0 &&
		    parse_whole(colon + 1, &count) && count <= UINT32_MAX)
			histogram_add(open, ns, count);
		else
			record->bad_key = "list";
	}
	open->max_ns = record_within(record, "max_ns", open->max_ns, INT64_MAX);
	words_free(&items);
}

void reader_close_latencies(const struct run_reader *reader, struct series *series,
			    struct sample *sample)
{
	if (!reader_require(reader,
			    series->latencies != NULL && series->latencies[OPEN_SAMPLE].events > 0,
			    "a sample of latency with no events"))
		return;

	struct histogram *const open = &series->latencies[OPEN_SAMPLE];

	sample->costs[METRIC_P50] = sample->loops * histogram_percentile(open, 0.5);
	sample->costs[METRIC_P99] = open->events >= FEWEST_EVENTS_FOR_P99
					    ? sample->loops * histogram_percentile(open, 0.99)
					    : NAN;
	histogram_merge(&series->latencies[ALL_SAMPLES], open);
	memset(open, 0, sizeof *open);
}
