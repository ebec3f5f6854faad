/* What a slice that the plugin counted has cost, by each metric. */
#include "model/run/run.h"

#include "base/number.h"
#include "model/prices.h"

#include <math.h>

/* The clock and the plugin start and stop a few instructions apart, and differ on faults. */
enum { CLOCK_OVER_SLIP = 100 };

/* The plugin cannot see the guest idle, but the guest's clock runs on. */
static double waiting_in(struct record *slice)
{
	const uint64_t ns = record_whole(slice, "ns");
	const uint64_t waiting_ns = ns - least(ns, record_whole(slice, "executed"));

	return waiting_ns > ns / CLOCK_OVER_SLIP ? (double)waiting_ns : 0;
}

static double figure_in(struct record *slice, enum metric metric)
{
	return record_find(slice, METRIC_TABLE[metric].name) != NULL
		       ? (double)record_within(slice, METRIC_TABLE[metric].name, 0, MOST_COUNTED)
		       : NAN;
}

void read_counted_slice(struct record *slice, enum metric own, double counts[COUNTS],
			double costs[METRICS])
{
	const double count =
		(double)record_within(slice, "count", METRIC_TABLE[own].floor == 0, MOST_COUNTED);

	for (enum metric metric = 0; metric < METRICS; metric++)
		costs[metric] = NAN;
	for (enum metric metric = 0; metric < COUNTS; metric++)
		counts[metric] = metric == own ? count : figure_in(slice, metric);
	costs[own] = count;
	if (own == METRIC_INSTRUCTIONS) {
		counts[METRIC_WAITING] =
			record_find(slice, "executed") != NULL ? waiting_in(slice) : NAN;
		costs[METRIC_ALL_WORK] = count + counts[METRIC_BACKGROUND];
	}
	for (enum metric metric = METRIC_HOTTEST_LINE;
	     metric <= METRIC_LAST_LINE && own == METRIC_TRANSFERS; metric++)
		costs[metric] = figure_in(slice, metric);
	/* Copies that run freely spend much on waiting for each other. */
	if (own != METRIC_CROSSINGS && counts[METRIC_INSTRUCTIONS] > 0)
		costs[METRIC_WEIGHTED] = priced_ns(counts, PRICE_MIDDLE) /
					 price_of(METRIC_INSTRUCTIONS, PRICE_MIDDLE);
}
