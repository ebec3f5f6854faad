/* What the parts of a comparison share. */
#ifndef KINDEX_JUDGE_COMPARE_INTERNAL_H
#define KINDEX_JUDGE_COMPARE_INTERNAL_H

#include "judge/analyse/cycles.h"
#include "judge/analyse/summary.h"
#include "judge/compare/comparison.h"
#include "stats/interval.h"

#include <stdbool.h>

/* The other side of the same `ab`, or NULL. */
struct run *partner_in(const struct run_set *set, const struct run *run);

/* pairing.c: the first row of the table that fits, once the comparison has its kind and hosts. */
const struct pairing *pairing_of(const struct comparison *comparison);

/* Whether the sides are the two halves of the same `ab` runs. */
bool are_paired(const struct run_set sides[SIDES]);

/* The methods of the pairings. Both sides must have a result. They note what they assume. */
estimator estimate_by_samples, estimate_by_boots;                     /* paired.c */
estimator estimate_by_runs, estimate_by_reboots, estimate_by_figures; /* separate.c */
estimator estimate_by_hosts;                                          /* fleet_rows.c */

/* `old_rate` is a logarithm. */
struct estimate estimate_of(double old_rate, struct interval interval);

void note_assumption(struct comparison *comparison, const char *units);

/* decision.c */

/* A basis's share of its row's error rate. */
double basis_alpha(enum basis basis, bool has_cycles, double alpha);

/* From the change's estimates and margin, gives it its basis and verdict. */
void decide(struct change *change);

/* replication.c. The unit of replication is the boot where a side has several, and otherwise the
 * run. */

/* With fewer units than this, they are assumed to vary by an allowance at least. */
enum { FEWEST_UNITS = 3 };

/* What one run says on one basis; or one pair of runs, or one host, of the change. */
struct observation {
	int64_t boot;
	double value;             /* a logarithm */
	double least_variance;    /* runs cannot truly agree better than this */
	struct variance cautious; /* how far off the run may be, going by itself alone */
	double probe;             /* the logarithm of a probe's time, or NAN */
	double others;            /* see others_share */
	double doubt;             /* how much of the value may be others' doing */
	double drift;             /* a variance that more runs do not average away */
};

struct observations {
	struct observation *items;
	size_t count;
};

struct method {
	enum basis basis;
	double alpha;
	double margin_percent;
	double allowance;    /* a standard deviation */
	bool trusts_samples; /* they are as independent as boots are, having no slow noise */
	double probe_sway;   /* how far a value may move with its probe */
};

struct contrast {
	struct estimate estimate;
	struct variance variance;
	bool assumed;     /* it rests on the allowance */
	double probe_gap; /* the new side's less the old side's, or NAN */
	double others[SIDES];
	double doubt;
};

/* The same for runs of one boot. `sides` holds the run. */
int64_t boot_number(const struct run_set *sides, int side, const struct run *run);

struct contrast contrast_of(const struct observations sides[SIDES], const struct method *method);

/* For observations that are changes themselves. */
struct contrast contrast_with_none(struct observations changes, const struct method *method);

/* If the mildest part of the evidence shows a change, the whole takes its bound. */
bool interval_adopt(struct interval *whole, struct interval part, double margin_percent);

/* evidence.c. What runs saw of one test on each basis, and of the machine around it. */
struct evidence {
	struct observations sides[BASES][SIDES];
	struct method methods[BASES];
	bool mixes_probes;   /* of this kindex and of an older one */
	enum note_kind lack; /* why there are no cycles though some run has them, or NOTE_NONE */
};

/* From the runs that have a result. */
struct evidence evidence_of(const struct comparison *comparison, const struct run_set sides[SIDES],
			    const struct row_query *query);
void evidence_free(struct evidence *evidence);

/* The standard deviation of boots, where too few show it. */
double boot_allowance(const struct comparison *comparison, enum basis basis);

/* What may have moved one side and not the other is never taken out, since the kernel could be
 * its cause. It widens the interval instead. */
double possible_bias(const struct method *method, double probe_gap, double others);

/* Also gives the change its cause. */
void note_conditions(struct comparison *comparison, const struct contrast *classic,
		     struct change *change);

/* sides.c. Copies the sides into the comparison, without the runs that would spoil its method. */
void sides_choose(struct comparison *comparison, const struct run_set sides[SIDES]);

/* rows.c. Which tests two sides can be compared on, and why not on the others. */
struct row {
	const struct test *test;
	uint64_t copies;
	bool is_missing; /* on the new side */
};

struct rows {
	struct row *rows; /* those of one copy count stand together */
	size_t count;
};

/* Whether some new run skipped a test that the old side could always run. */
bool is_newly_skipped(const struct run_set sides[SIDES], const struct test *test, uint64_t copies);

/* Whether the test's two processes shared a CPU notably more often on one side. */
bool placement_differs(const struct comparison *comparison, const char *test, uint64_t copies);

/* In the order of reports. Adds notes and warnings. The caller frees the rows. */
struct rows rows_choose(struct comparison *comparison);

/* Before that: fills in `only` from a list with commas, which may be NULL. */
bool rows_limit(struct comparison *comparison, const char *list, struct error *error);

/* machines.c. What differs between the machines of two sides, and what in them calls for a warning.
 */

/* False, with a warning, if counts would be compared with times. */
bool compare_kinds(struct comparison *comparison);

void compare_machines(struct comparison *comparison, const struct compare_options *options);

bool differ_in(const struct run *old, const struct run *new, const char *name);
bool have_other_cpus(const struct run_set *sides);

/* kernels.c. Both may spoil the comparison. The second needs its pairing. */
void kernels_find_splats(struct comparison *comparison, const struct run_set sides[SIDES]);
void kernels_compare(struct comparison *comparison, bool same_kernel);

/* hosts.c. Runs of a fleet, in which each host is compared with itself. */

/* Fills in the comparison's hosts if all of its runs are from fleets of several hosts. Warns of
 * each that it leaves out. */
void hosts_match(struct comparison *comparison, bool across_machines);

void hosts_free(struct comparison *comparison);

/* Warns if a basis speaks against a row that is not `slower`, and gives the likely cause. */
void explain_contest(struct comparison *comparison, const struct change *change);

/* Notes what the inconclusive rows could have shown, and what would settle them. */
void add_advice(struct comparison *comparison, const char *command);

/* imports.c. What a reader must know when a side is an imported report. */
void warn_about_imports(struct comparison *comparison);

#endif
