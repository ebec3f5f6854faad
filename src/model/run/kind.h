/* What a run's figures are. Code elsewhere asks a kind what holds for it, and never which it is. */
#ifndef KINDEX_MODEL_RUN_KIND_H
#define KINDEX_MODEL_RUN_KIND_H

#include "model/metric.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct run_kind {
	const char *name;    /* the run file's `timing` */
	const char *figures; /* what they are called */
	const char *caveat;  /* what a reader must know of them, or NULL */
	enum metric metric;  /* that each test's figure is */
	double boot_spread;  /* the standard deviation of boots, where too few show it */
	bool has_real_cpu;   /* so that probes and caches mean something */
	bool has_samples;    /* an imported report is of its row's kind without these */
	bool in_threads;     /* and so may a run be whose copies were threads */

	/* The rest is for a count, which has no times and no index. */
	bool had_clock_counts; /* in earlier releases, by the guest's clock and so with its waiting
				*/
	bool has_events;
	bool names_variables;
	const char *option; /* that asks for it */
	const char *help;
	uint64_t loop_divisor; /* of a test's counted_loops */
	struct counting_guest {
		uint64_t cpus;                   /* with a copy on each */
		const char *emulator_options[5]; /* up to a NULL */
		uint64_t late_cpus;              /* that the agent starts */
		const char *boot_arguments;
		const char *x86_boot_arguments; /* or NULL */
	} guest;
};

/* The first is that of a run which states none. */
extern const struct run_kind RUN_KINDS[];
extern const size_t RUN_KIND_COUNT;

/* Both give NULL if there is none. */
const struct run_kind *kind_named(const char *name);
const struct run_kind *kind_counting(enum metric metric);

static inline bool is_count(const struct run_kind *kind)
{
	return metric_is_count(kind->metric);
}

/* NULL unless it is a count. */
static inline const char *kind_unit(const struct run_kind *kind)
{
	return is_count(kind) ? METRIC_TABLE[kind->metric].name : NULL;
}

/* Whether their figures may stand in one table. */
bool kinds_compare(const struct run_kind *first, const struct run_kind *second);

/* What sets figures of one kind apart from the other's, for a refusal. */
struct mismatch {
	const char *special;
	const char *usual;
	const char *option; /* that asks for the first */
};

struct mismatch kinds_mismatch(const struct run_kind *first, const struct run_kind *second);

#endif
