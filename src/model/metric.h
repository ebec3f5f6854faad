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
	METRIC_SYSCALLS,
	METRIC_FAULTS,
	METRIC_SWITCHES,
	METRIC_WAKEUPS,
	METRIC_REMOTE_WAKEUPS,
	METRIC_MIGRATIONS,
	METRIC_IPIS,
	METRIC_TLB_FLUSHES,
	METRIC_BARRIERS,
	METRIC_MSR_WRITES,
	METRIC_CR3_WRITES,
	METRIC_INDIRECT_CALLS,
	METRIC_USER_ACCESSES,
	METRIC_IDLE,
	METRIC_BACKGROUND,
	EVENTS, /* the metrics above are events, which are counted beside instructions */
	/* The rest are judged. Of those that agree on a verdict, a row shows the first. */
	METRIC_INSTRUCTIONS = EVENTS,
	COUNTS, /* every counted sample has the metrics above */
	METRIC_CYCLES = COUNTS,
	METRIC_RATE,
	METRIC_P50,
	METRIC_P99,
	METRIC_TRANSFERS,
	METRIC_CROSSINGS,
	METRIC_HOTTEST_LINE,
	METRIC_HOTTEST_LOCK,
	METRIC_NEXT_LINE, /* the second hottest, and so on */
	METRIC_LAST_LINE = METRIC_NEXT_LINE + 6,
	METRIC_STALLS,
	METRIC_WEIGHTED,
	METRIC_ALL_WORK,
	METRICS,
	NO_METRIC = METRICS
};

enum { NEXT_LINES = METRIC_LAST_LINE - METRIC_NEXT_LINE + 1 };

/* Which verdicts a metric may give. Each includes those above it. */
enum authority { MAY_ONLY_EXPLAIN, MAY_SAY_SLOWER, MAY_SAY_FASTER, MAY_SAY_SAME };

extern const struct metric_row {
	const char *name;  /* in JSON and in run files; for a count, also its unit */
	const char *words; /* in a sentence */
	enum authority authority;
	bool is_required;    /* its row passes only if it does too */
	bool drifts;         /* within one boot */
	bool needs_names;    /* the plugin knows this event by the kernel's functions */
	bool is_time;        /* an event that belongs to no function */
	bool is_column;      /* an event that tables and JSON show by itself */
	double alpha_weight; /* its part of a row's error rate */
	double correlation;  /* between the samples of one run */
	double boot_factor;  /* how much of the difference between two boots shows in it */

	/* For a count. */
	const char *inverse_unit;  /* if a test's figure can be this */
	const char *unit;          /* otherwise, that of its figures */
	double margin_percent;     /* 0 if each test has its own */
	double resolution_percent; /* the narrowest margin, for counts that hardly vary */
	double stray_percent;      /* how far an allocator's state may move it for a whole boot */
	double floor;              /* is added for each loop, so that none at all has a ratio too */
} METRIC_TABLE[METRICS];

static inline bool metric_is_count(enum metric metric)
{
	return METRIC_TABLE[metric].inverse_unit != NULL;
}

#define LATENCY_UNIT "p50_ns"

/* So that some lie beyond it. A sample is planned for twice as many. */
enum { FEWEST_EVENTS_FOR_P99 = 500 };

/* The count or the percentile with that unit, or else METRIC_RATE. */
enum metric metric_of_unit(const char *unit);

/* Loops a second, or loops for each thing that is counted. `cost` is nanoseconds, or those things.
 */
double metric_speed(enum metric metric, double loops, double cost);

/* The other way round, for a count: the things in one loop. */
double metric_count(enum metric metric, double speed);

#endif
