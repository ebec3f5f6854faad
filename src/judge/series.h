/* What each commit of a range cost. See docs/reference.md. */
#ifndef KINDEX_JUDGE_SERIES_H
#define KINDEX_JUDGE_SERIES_H

#include "judge/compare/comparison.h"

struct commit {
	char *id;
	char *subject;
	char *failure; /* why it has no runs, or NULL */
	struct run_set runs;
	const struct commit *against;  /* the last one before it that has runs, or NULL */
	struct comparison *comparison; /* with that one, or NULL */
};

struct patch_series {
	const char *range;
	const struct run_kind *kind;
	struct commit *commits; /* the first is the one that the range starts from */
	size_t count;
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

/* The worst of the total's and the commits'. */
enum verdict series_verdict(const struct patch_series *series);

/* All but the commits' runs. */
void series_free(struct patch_series *series);

#endif
