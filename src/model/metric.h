/* Every figure that a sample can hold, as the rows of one table. Each is a cost of the sample's
 * loops. Its inverse is the speed, whose logarithm is what gets averaged and judged. */
#ifndef KINDEX_MODEL_METRIC_H
#define KINDEX_MODEL_METRIC_H

#include <stdbool.h>
#include <stddef.h>

enum metric {
	METRIC_ATOMICS,
	METRIC_BYTES,
	METRIC_WAITING,
	EVENTS, /* the metrics above are events, which are counted beside instructions */
	/* The rest are judged. Of those that agree on a verdict, a row shows the first. */
	METRIC_CYCLES = EVENTS,
	METRIC_RATE,
	METRIC_INSTRUCTIONS,
	METRIC_TRANSFERS,
	METRIC_STALLS,
	METRIC_WEIGHTED,
	METRICS
};

/* Which verdicts a metric may give. Each includes those above it. */
enum authority { MAY_ONLY_EXPLAIN, MAY_SAY_SLOWER, MAY_SAY_FASTER, MAY_SAY_SAME };

extern const struct metric_row {
	const char *name;  /* in JSON and in run files; for a count, also its unit */
	const char *words; /* in a sentence */
	enum authority authority;
	bool drifts;         /* within one boot */
	bool has_functions;  /* the plugin tells in which function this event happens */
	double alpha_weight; /* its part of a row's error rate */
	double correlation;  /* between the samples of one run */
	double boot_factor;  /* how much of the difference between two boots shows in it */

	/* For a count that a test's figure can be. */
	const char *inverse_unit;
	double margin_percent;     /* 0 if each test has its own */
	double resolution_percent; /* a change that is surely beyond this counts, even inside a
				      test's own margin */
	double floor;              /* is added for each loop, so that none at all has a ratio too */

	double price; /* of an event, in instructions */
} METRIC_TABLE[METRICS];

static inline bool metric_is_count(enum metric metric)
{
	return METRIC_TABLE[metric].inverse_unit != NULL;
}

/* The count with that unit, or else METRIC_RATE. */
enum metric metric_of_unit(const char *unit);

/* Loops a second, or loops for each thing that is counted. `cost` is nanoseconds, or those things.
 */
double metric_speed(enum metric metric, double loops, double cost);

#endif
