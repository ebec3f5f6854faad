/* What the parts of a comparison share. */
#ifndef KINDEX_JUDGE_COMPARE_INTERNAL_H
#define KINDEX_JUDGE_COMPARE_INTERNAL_H

#include "judge/analyse/steady.h"
#include "judge/analyse/summary.h"
#include "judge/compare/comparison.h"
#include "stats/interval.h"

#include <stdbool.h>

/* The other side of the same `ab`, or NULL. */
const struct run *partner_in(const struct run_set *set, const struct run *run);

/* pairing.c: the first row of the table that fits, once the comparison has its kind and hosts. */
const struct pairing *pairing_of(const struct comparison *comparison);

/* Whether the sides are the two halves of the same `ab` runs. */
bool are_paired(const struct run_set sides[SIDES]);

/* The methods of the pairings. Both sides must have a result. They note what they assume. */
estimator estimate_by_samples, estimate_by_boots;                    /* paired.c */
estimator estimate_by_runs, estimate_by_counts, estimate_by_figures; /* separate.c */
estimator estimate_by_hosts;                                         /* hosts.c */

/* `old_rate` is a logarithm. */
struct estimate estimate_of(double old_rate, struct interval interval);

void note_assumption(struct comparison *comparison, const char *units);

/* replication.c. Pools the runs of one side. The unit of replication is the boot where there are
 * several, and otherwise the run. */

/* With fewer units than this, they are assumed to vary by an allowance at least. */
enum { FEWEST_UNITS = 3 };

struct observation {
	const char *boot; /* NULL if not known */
	double value;
	double least_variance;    /* runs cannot truly agree better than this */
	struct variance cautious; /* how far off the run may be, going by itself alone */
};

struct pooled {
	size_t units;
	double mean;
	struct variance variance; /* of the mean; NAN if nothing can be said */
	bool assumed;
	double least_variance; /* of the mean, going by the variation inside the runs */
};

/* `across_boots`: the other side is from another boot. `allowance` is a standard deviation. */
struct pooled pool(const struct observation *observations, size_t count, bool across_boots,
		   double allowance);

/* evidence.c. What separate runs saw of one test, and of the machine around it. */

/* What one run saw of one test. */
struct measurement {
	const struct run *run;
	const struct section *section;
	struct summary summary;
	struct steady steady;
};

struct measurements {
	struct measurement *items;
	size_t count;
};

/* One side on one basis. The conditions are means over its runs. */
struct side_evidence {
	struct pooled pooled;
	struct moments probe; /* logarithms of the probe's time */
	struct moments stalls;
	struct moments others;
};

/* Of the runs that have a result. The caller frees the items. */
struct measurements measurements_of(const struct run_set *side, const struct row_query *query);

struct side_evidence classic_evidence(const struct comparison *comparison,
				      const struct measurements *measurements, double allowance);

/* The logarithm of how much longer the probes took on the new side. */
double probe_gap(const struct side_evidence sides[SIDES]);

/* What may have moved one side and not the other is never taken out, since the kernel could be
 * its cause. It widens the interval instead. */
double possible_bias(const struct side_evidence sides[SIDES], enum basis basis);

void note_conditions(struct comparison *comparison, const struct side_evidence sides[SIDES],
		     uint64_t copies);

/* rows.c. Which tests two sides can be compared on, and why not on the others. */
struct row {
	const struct test *test;
	uint64_t copies;
	struct estimate estimates[BASES];
};

struct rows {
	struct row *rows; /* those of one copy count stand together */
	size_t count;
	size_t section_count;
};

/* In the order of reports. Adds notes and warnings. The caller frees the rows. */
struct rows rows_choose(struct comparison *comparison);

/* machines.c. What differs between the machines of two sides, and what in them calls for a warning.
 */

/* False, with a warning, if counts would be compared with times. */
bool compare_kinds(struct comparison *comparison);

void compare_machines(struct comparison *comparison, bool across_machines);

bool differ_in(const struct run *old, const struct run *new, const char *name);
bool have_other_cpus(const struct run_set *sides);

/* hosts.c. Runs of a fleet, in which each host is compared with itself. */

/* Fills in the comparison's hosts if all of its runs are from fleets of several hosts. Warns of
 * each that it leaves out. */
void hosts_match(struct comparison *comparison, bool across_machines);

bool hosts_leave_out(const struct comparison *comparison, const struct run *run);
void hosts_free(struct comparison *comparison);

/* Notes what the inconclusive rows could have shown, and what would settle them. */
void add_advice(struct comparison *comparison, const char *command);

/* imports.c. What a reader must know when a side is an imported report. */
void warn_about_imports(struct comparison *comparison);

#endif
