/* What each commit of a range cost. See docs/reference.md. */
#ifndef KINDEX_JUDGE_SERIES_H
#define KINDEX_JUDGE_SERIES_H

#include "judge/compare/comparison.h"

/* What a commit cost, or the whole range. */
struct cost {
	bool is_known;
	struct diff diff;
	struct comparison *comparison; /* NULL if no test was worth counting */
	struct coverage coverage;      /* in that case */
	bool is_of_range; /* the comparison is the range's, in the tests that run this commit's code
			   */
	size_t tests_left; /* that run the code, and were not counted since it is slower anyway */
	struct words other_tests; /* that were not named, and would reach what did not run */
};

enum verdict cost_verdict(const struct cost *cost);
const struct coverage *cost_coverage(const struct cost *cost);

/* Compares the sides, with the diff that it has. */
void cost_judge(struct cost *cost, const struct run_set sides[SIDES],
		struct compare_options options, struct error *error);

/* Frees what only pictures need. The calls of a hundred commits would not fit in memory. */
void cost_shrink(struct cost *cost);
void cost_free(struct cost *cost);

/* The id of the row for edits that are in no commit. */
#define UNCOMMITTED "uncommitted"

struct commit {
	char *id;
	char *subject;
	char *failure; /* why it has no runs, or NULL */
	struct run_set runs;
	bool is_reused;               /* from an earlier run of the command, as is its failure */
	const struct commit *against; /* the last one before it that has runs, or NULL */
	struct cost cost;             /* against that one */
};

struct patch_series {
	const char *range;
	const struct run_kind *kind;
	struct commit *commits; /* the first is the one that the range starts from */
	size_t count;
	size_t first_row; /* 1; or 2, after the first commit's parent, where the range starts from
			     another */
	bool is_start_ahead;              /* it has commits that the last one lacks */
	size_t edited_files;              /* in the checkout, whose edits are in no commit */
	size_t done;                      /* fewer than all after an interruption */
	const struct commit *ends[SIDES]; /* of the total */
	struct cost total;
	const struct run *survey; /* NULL, or one with tests that no comparison may have */
	bool is_strict;           /* so that an open verdict fails it */
	bool is_check;            /* which builds and counts only what it must */
	bool has_suite_kernel;    /* among its tests */
	const char *starter;      /* a FILE.c to start a test from */
};

/* Judges the next commit, which has its runs and its diff, or its failure. */
void series_add(struct patch_series *series, const struct compare_options *options,
		struct error *error);
void series_sum_up(struct patch_series *series, const struct compare_options *options,
		   struct error *error);

/* Whether the total is of the whole range, and of every test. */
bool series_is_whole(const struct patch_series *series);

/* Whether a kernel reported a fault that not all of them have at boot. */
bool series_has_splat(const struct patch_series *series);

/* Then the build may well have ignored the commits. */
bool series_has_one_image(const struct patch_series *series);

/* The total's, unless a commit is slower or untested. */
enum verdict series_verdict(const struct patch_series *series);

/* All but the commits' runs. */
void series_free(struct patch_series *series);

#endif
