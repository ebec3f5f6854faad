/* What each commit of a range cost. See docs/reference.md. */
#ifndef KINDEX_JUDGE_SERIES_H
#define KINDEX_JUDGE_SERIES_H

#include "judge/compare/comparison.h"

struct commit {
	char *id;
	char *subject;
	char *failure; /* why it has no runs, or NULL */
	struct run_set runs;
	bool is_reused;                /* from an earlier run of the command, as is its failure */
	const struct commit *against;  /* the last one before it that has runs, or NULL */
	struct comparison *comparison; /* with that one, or NULL */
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
	struct comparison *total;         /* or NULL */
};

/* Judges the next commit, which has its runs or its failure. */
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

/* The worst of the total's and the commits'. */
enum verdict series_verdict(const struct patch_series *series);

/* All but the commits' runs. */
void series_free(struct patch_series *series);

#endif
