/* Which of the code that changed the tests have run. See docs/methods.md. */
#ifndef KINDEX_JUDGE_DIFF_COVERAGE_H
#define KINDEX_JUDGE_DIFF_COVERAGE_H

#include "judge/diff/diff.h"

/* The changed lines of one function that have one fate, or a whole function whose code differs. */
struct covered {
	char *function;   /* or NULL */
	const char *file; /* NULL for a whole function; the rest is borrowed from the diff */
	const char *lacking;
	uint32_t *lines;
	size_t count;
};

/* It starts as zeros, and then nothing is known. */
struct coverage {
	bool is_known;
	bool is_untested; /* code has changed, and none of it ran */
	bool is_indirect; /* part of the change acts only through the code that is built from it */
	struct covered_list {
		struct covered *items;
		size_t count;
		size_t lines;
	} by_reach[REACHES];
	struct words tests;     /* that ran a function with a changed line, without their modes */
	struct words explained; /* the functions that have a changed line, inlined or not; sorted */
};

/* Where a diff is only a part of what the kernels differ in. */
struct wider_change {
	struct diff later;             /* from that diff's new side to the kernel of the new runs */
	const struct words *explained; /* as in the coverage of the whole change */
};

/* `differing` names the functions whose code differs, sorted, and is NULL if that is not known.
 * With a `diff` and line tables it goes by lines, and writes their fate and cost into the diff.
 * `wider` may be NULL. */
struct coverage coverage_of(const struct run_set sides[SIDES], const struct words *differing,
			    struct diff *diff, const struct wider_change *wider);

/* The same, with the functions that differ in the runs themselves. */
struct coverage coverage_of_runs(const struct run_set sides[SIDES], struct diff *diff,
				 const struct wider_change *wider);

void coverage_free(struct coverage *coverage);

/* lines.c. Gives each line in a function its fate. Adds to the coverage's tests, and
 * to its `explained` the functions into which those with a changed line were compiled. */
void cover_lines(const struct run_set *runs, struct diff *diff, const struct diff *later,
		 struct coverage *coverage);

#endif
