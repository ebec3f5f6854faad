/* The verdict on two sets of runs, ready to be laid out. See docs/methods.md. */
#ifndef KINDEX_JUDGE_COMPARE_COMPARISON_H
#define KINDEX_JUDGE_COMPARE_COMPARISON_H

#include "base/words.h"
#include "judge/calls/explanation.h"
#include "model/note.h"
#include "model/run/run.h"
#include "stats/interval.h"

#define DEFAULT_MARGIN_PERCENT 2.0
#define INDEX_ROW "index"
#define ONLY_SEPARATORS ", "

/* BASIS_WEIGHTED is a count of instructions with a price on what is counted apart from them. */
enum basis { BASIS_RATE, BASIS_CYCLES, BASIS_STALLS, BASIS_WEIGHTED, BASES };

/* The runs are borrowed from the comparison's sides. */
struct host_runs {
	const char *name;
	struct run_set sides[SIDES];
	bool left_out;
};

/* What one basis says of one row. */
struct estimate {
	bool known;
	double rates[SIDES]; /* loops a second; in a change, figures in its unit */
	struct interval interval;
	bool fell_every_time; /* beyond the margin, in each of the new side's runs */
	bool exhausted;       /* more samples would hardly narrow it */
};

struct change {
	const char *test; /* or INDEX_ROW */
	const char *unit;
	uint64_t copies;
	const char *suite; /* or NULL */
	struct estimate estimates[BASES];
	enum basis basis;         /* which decided it */
	struct estimate estimate; /* on that basis */
	enum verdict verdict;
	bool contested; /* it would have passed, but another basis speaks against that */
	double margin_percent;
	enum note_kind cause; /* that a fall of the classic rate most likely has */
	struct words hosts;   /* of a fleet: those that failed this test, or lost in it */
	struct explanation explanation;
};

static inline bool change_has_moved(const struct change *change)
{
	return change->verdict == VERDICT_SLOWER || change->verdict == VERDICT_FASTER;
}

struct difference {
	const char *name;
	char *values[SIDES];
};

/* What fails a job, besides a verdict of `slower`. */
struct strictness {
	double fail_over_percent;
	bool inconclusive_fails;
};

struct compare_options {
	double margin_percent; /* NAN: the one that `ab` was given, or else the default */
	bool across_machines;
	bool same_kernel; /* is meant, of sides that reboot */
	struct strictness strictness;
	const struct baseline *baseline;
	const char *only;       /* the tests and suites to judge, between commas; NULL for all */
	const char *command;    /* how the user calls kindex, for advice */
	uint32_t further_looks; /* the caller may judge again with more runs, this many times in all
				 */
	size_t later_sections;  /* copy counts that `ab` has yet to measure */
	bool new_side_chooses;  /* its tests and copy counts were named, so it lacks none */
};

/* One row. Its intervals together may miss with probability `alpha`. */
struct row_query {
	const struct test *test;
	uint64_t copies;
	double alpha;
	double margin_percent;
};

struct comparison;

/* Fills in the change's estimates, on the bases that it has. */
typedef void estimator(struct comparison *comparison, const struct row_query *query,
		       struct change *change);

/* What is held against what. pairing.c has a row for each. */
struct pairing {
	const char *name; /* NULL: that of the runs' figures */
	bool (*fits)(const struct comparison *comparison);
	estimator *estimate;
	bool is_paired;        /* the sides were measured in alternation */
	bool varies_boots;     /* so boot arguments may be all that the sides differ in */
	bool needs_more_boots; /* more samples cannot narrow its intervals */
	enum note_kind remedy; /* for rows that are inconclusive; NOTE_NONE if there is none */
	enum note_kind remedy_in_guests;
};

struct comparison {
	struct run_set sides[SIDES]; /* without the runs that are set aside */
	struct run_kind
		kind; /* the least certain of its runs', with samples only if all have them */
	const struct pairing *pairing;
	bool guests;
	struct host_runs *hosts; /* none unless both sides are of a fleet */
	size_t host_count;
	bool lacks_hosts;  /* the new side does */
	bool across_boots; /* or it may be */
	bool same_files;
	bool other_cpus;
	bool other_methods; /* of counting */
	bool flawed;        /* a run is incomplete, or a test failed or was refused */
	bool spoiled; /* and so flawed: a side is not one sound kernel, and no row has a verdict */
	bool has_splat[SIDES];
	double margin_percent;   /* NAN if each test has its own */
	double narrowest_margin; /* among the rows */
	double widest_margin;
	struct strictness strictness;
	struct words only; /* the tests and suites that are judged; none for all */
	bool hides_same;   /* in a view of it, which lacks that many rows */
	size_t same_count;
	const char *one_sided; /* a derived test that only one side could see, or NULL */
	enum verdict verdict;
	struct change *changes;
	size_t change_count;
	struct difference *differences;
	size_t difference_count;
	bool knows_configs;
	struct option_change {
		char *name;
		char *values[SIDES];
	} * options; /* of the kernels' configurations, by name */
	size_t option_count;
	struct notes warnings;
	struct notes notes;
};

/* The runs stay the caller's. There are no changes if the sides have nothing in common.
 * Free it even after an error, which is that of awk or bc, or a name in `only` that no run has. */
struct comparison *compare_runs(const struct run_set sides[SIDES],
				const struct compare_options *options, struct error *error);
void comparison_free(struct comparison *comparison);

/* The same without the rows that are `same`. It borrows all but its `changes`. */
struct comparison comparison_of_changed(const struct comparison *comparison);

const char *basis_name(enum basis basis);
const char *side_name(int side);

/* In percent. The bounds are NAN if there is no interval. */
double change_percent(const struct change *change);
double change_low(const struct change *change);
double change_high(const struct change *change);

/* In percent, or NAN if the row has no estimate on that basis. */
double change_on(const struct change *change, enum basis basis);

/* The loss that --fail-over judges, in percent. */
double change_loss(const struct change *change);
bool change_is_beyond_limit(const struct comparison *comparison, const struct change *change);

/* The smallest slowdown, in percent, that this data could have shown. */
double change_detectable(const struct change *change);

/* The distinct values of a fact in a set of runs, joined, on the heap. */
char *set_fact(const struct run_set *set, const char *name);

size_t set_boot_count(const struct run_set *set);

/* For bisect: whether the loss is known to be beyond the one given, or short of it. */
enum blame change_blame(const struct change *change, double loss_percent);

/* A fall of the classic rate by more than this is never passed over, whatever the cycles say. */
#define PLAIN_LOSS_PERCENT 10.0

#endif
