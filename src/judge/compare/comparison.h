/* The verdict on two sets of runs, ready to be laid out. See docs/methods.md. */
#ifndef KINDEX_JUDGE_COMPARE_COMPARISON_H
#define KINDEX_JUDGE_COMPARE_COMPARISON_H

#include "base/words.h"
#include "judge/diff/coverage.h"
#include "judge/verdict/change.h"
#include "model/note.h"
#include "model/run/run.h"

#define DEFAULT_MARGIN_PERCENT 2.0
#define DEFAULT_SCALE 64
#define INDEX_ROW "index" /* the test of the row that sums the others up */
#define ONLY_SEPARATORS ", "

/* The runs are borrowed from the comparison's sides. */
struct host_runs {
	const char *name;
	struct run_set sides[SIDES];
	bool left_out;
};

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
	uint64_t scale;        /* the CPUs that contention is estimated for; 0 for the default */
	bool across_machines;
	bool same_kernel; /* is meant, of sides that reboot */
	struct strictness strictness;
	const struct baseline *baseline;
	const char *only;         /* the tests and suites to judge, between commas; NULL for all */
	const char *command;      /* how the user calls kindex, for advice; NULL for none */
	size_t other_comparisons; /* that share its error rate */
	size_t later_sections;    /* copy counts that `ab` has yet to measure */
	bool new_side_chooses;    /* its tests and copy counts were named, so it lacks none */
	struct diff *diff; /* between the sides' sources, or NULL; it gets its lines' fates */
	/* NULL, or the part of that change whose coverage is wanted, and what lies around it. */
	struct diff *part;
	const struct wider_change *wider;
};

struct comparison;

/* Gives the row its estimates and its verdict. Its intervals together may miss with probability
 * `alpha`. */
typedef void row_judge(struct comparison *comparison, double alpha, struct change *change);

/* What is held against what. pairing.c has a row for each. */
struct pairing {
	const char *name; /* NULL: that of the runs' figures */
	bool (*fits)(const struct comparison *comparison);
	row_judge *judge;
	bool is_paired;        /* the sides were measured in alternation */
	bool varies_boots;     /* so boot arguments may be all that the sides differ in */
	bool needs_more_boots; /* more samples cannot narrow its intervals */
	enum note_kind remedy; /* for rows that are inconclusive; or NOTE_NONE */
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
	double margin_percent;   /* NAN if each test has its own */
	double narrowest_margin; /* among the rows */
	double widest_margin;
	struct strictness strictness;
	struct words only; /* the tests and suites that are judged; none for all */
	bool hides_same;   /* in a view of it, which lacks that many rows */
	size_t same_count;
	enum verdict verdict;
	struct coverage coverage;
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
	char *advised_options; /* that the notes borrow */
};

/* The runs stay the caller's. There are no changes if the sides have nothing in common.
 * Free it even after an error, which is that of awk or bc, or a name in `only` that no run has. */
struct comparison *compare_runs(const struct run_set sides[SIDES],
				const struct compare_options *options, struct error *error);
void comparison_free(struct comparison *comparison);

/* The tests of the stray rows, which need a second boot. With `may_stop` there are none if a loss
 * in the change settles the verdict. */
struct words stray_tests(const struct comparison *comparison, bool may_stop);

/* The same without the rows that are `same`. It borrows all but its `changes`. */
struct comparison comparison_of_changed(const struct comparison *comparison);

static inline bool comparison_has(const struct comparison *comparison, enum defect defect)
{
	return notes_have_defect(&comparison->warnings, defect) ||
	       notes_have_defect(&comparison->notes, defect);
}

/* Whether something failed, so that the exit status is that of an error. */
static inline bool comparison_is_flawed(const struct comparison *comparison)
{
	return comparison_has(comparison, DEFECT_FAILURE) ||
	       comparison_has(comparison, DEFECT_SPOILED);
}

static inline bool comparison_is_spoiled(const struct comparison *comparison)
{
	return comparison_has(comparison, DEFECT_SPOILED);
}

bool comparison_has_splat(const struct comparison *comparison, int side);

static inline bool change_is_beyond_limit(const struct comparison *comparison,
					  const struct change *change)
{
	return change_loss(change) > comparison->strictness.fail_over_percent;
}

/* The distinct values of a fact in a set of runs, joined, on the heap. */
char *set_fact(const struct run_set *set, const char *name);

size_t set_boot_count(const struct run_set *set);

#endif
