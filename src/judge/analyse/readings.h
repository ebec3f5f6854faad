/* What one run says of one test, by each metric that is judged. */
#ifndef KINDEX_JUDGE_ANALYSE_READINGS_H
#define KINDEX_JUDGE_ANALYSE_READINGS_H

#include "judge/analyse/cycles.h"
#include "model/run/run.h"
#include "stats/interval.h"

/* What may have moved a reading. It is never taken out, since the kernel could be its cause. */
enum bias {
	BIAS_SLOWING,   /* a busy sibling thread, or another process on the test's CPU */
	BIAS_CLOCK,     /* this and the next may work either way */
	BIAS_PLACEMENT, /* other processes move the test's own to other CPUs */
	BIASES
};

/* Values are logarithms of speeds. */
struct reading {
	enum metric metric;
	double *samples; /* NAN where one lacks the metric */
	size_t sample_count;
	double value;             /* of the whole run */
	double shown;             /* the same as a speed by the test's own metric, for display */
	struct variance sampling; /* of the value, if the samples were independent */
	struct variance usual;    /* of the value from run to run, for when too few runs show it */
	double allowance;         /* the standard deviation from boot to boot, likewise */
	double biases[BIASES];    /* only their differences mean anything; NAN if not known */
	uint64_t boot;            /* see run_boot */
	uint64_t time_ms;
	double quiet_contention;
};

struct readings {
	struct reading *items;
	size_t count;
};

/* From that of one run's value, if its samples were independent. */
struct variance variance_between_runs(enum metric metric, const struct series *series,
				      struct variance sampling);

/* The most that other processes may have added to the logarithm of the cycles. */
double crowding_bias(const struct run *run, const struct section *section,
		     const struct series *series, const struct cycles *cycles);

/* Adds none if the run has no result for that test. */
void readings_add(struct readings *readings, const struct run *run, const char *test,
		  uint64_t copies);

/* NULL if there is none. */
const struct reading *readings_find(const struct readings *readings, enum metric metric);

void readings_drop_samples(struct readings *readings);
void readings_free(struct readings *readings);

#endif
