#include "model/metric.h"

#include "base/number.h"
#include "base/text.h"
#include "model/plugin_protocol.h"

/* Prices are low estimates for a CPU of today, so that a loss by them is a real one. */
const struct metric_row METRIC_TABLE[METRICS] = {
	[METRIC_ATOMICS] = {"atomics", "atomic instructions", .price = 10, .has_functions = true},
	[METRIC_BYTES] = {"bytes", "bytes copied or cleared", .price = 1.0 / 32,
			  .has_functions = true},
	[METRIC_WAITING] = {"waiting_ns", "nanoseconds of waiting", .price = 1},
	/* At ten samples, runs vary twice as much as those samples suggest. */
	[METRIC_CYCLES] = {"cycles", "cycles", MAY_SAY_SAME, .alpha_weight = 2,
			   .correlation = 1.0 / 9, .boot_factor = 1, .drifts = true},
	/* Noise comes in regimes that outlast a run, so a run may be as far off as one sample. */
	[METRIC_RATE] = {"rate", "classic rate", MAY_SAY_SAME, .alpha_weight = 1, .correlation = 1,
			 .boot_factor = 1},
	[METRIC_INSTRUCTIONS] = {INSTRUCTIONS_UNIT, "instructions", MAY_SAY_SAME, .alpha_weight = 4,
				 .correlation = 1, .boot_factor = 1, .inverse_unit = "loops/Ginstr",
				 .resolution_percent = 0.25},
	[METRIC_TRANSFERS] = {TRANSFERS_UNIT, "transfers", MAY_SAY_SAME, .alpha_weight = 1,
			      .correlation = 1, .boot_factor = 1, .inverse_unit = "loops/Gtransfer",
			      .margin_percent = 10, .floor = 1},
	/* That there are no more stalls says nothing of the loops between them. */
	[METRIC_STALLS] = {"stalls", "stalls", MAY_SAY_FASTER, .alpha_weight = 1,
			   .boot_factor = 0.5},
	/* Instructions and the events at their prices, which are a guess. */
	[METRIC_WEIGHTED] = {"weighted", "weighted instructions", MAY_SAY_SLOWER, .alpha_weight = 1,
			     .correlation = 1, .boot_factor = 1},
};

enum metric metric_of_unit(const char *unit)
{
	for (enum metric metric = EVENTS; metric < METRICS; metric++)
		if (metric_is_count(metric) && text_equal(METRIC_TABLE[metric].name, unit))
			return metric;
	return METRIC_RATE;
}

double metric_speed(enum metric metric, double loops, double cost)
{
	return metric == METRIC_RATE ? loops * (double)NS_PER_SECOND / cost
				     : loops / (cost + METRIC_TABLE[metric].floor * loops);
}
