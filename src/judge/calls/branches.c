/* Splits a change among branches of the call tree. Whatever was renamed or inlined inside a branch
 * cancels, and one more call of an old function shows as that call, not as all that it runs. */
#include "judge/calls/internal.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_BRANCHES = 3 };

/* A child with this share of its parent's change stands for it. */
static const double MOST_OF_IT = 0.75;

/* A branch with more than this share of the whole count says too little, and is split. */
static const double WIDEST_SHARE = 0.5;
static const double LEAST_SHARE_OF_CHANGE = 0.1;

struct search {
	const struct call_tree *tree;
	double (*inclusive)[SIDES];
};

static bool is_on_both_sides(const double figures[SIDES])
{
	return fmin(figures[OLD], figures[NEW]) > STRAY_SHARE * fmax(figures[OLD], figures[NEW]);
}

/* CALL_ROOT if there is none. Siblings that moved the other way may be its old self. */
static size_t child_that_explains(const struct search *search, size_t call)
{
	const double change = difference_of(search->inclusive[call]);
	size_t found = CALL_ROOT;
	double against = 0;

	for (size_t child = search->tree->calls[call].first_child; child != CALL_ROOT;
	     child = search->tree->calls[child].sibling) {
		const double share = difference_of(search->inclusive[child]) / change;

		if (share >= MOST_OF_IT && share <= 1 / MOST_OF_IT)
			found = child;
		against -= fmin(share, 0);
	}
	return is_on_both_sides(search->inclusive[found]) || against < 1 - MOST_OF_IT ? found
										      : CALL_ROOT;
}

static void add_branch(struct explanation *explanation, const struct search *search, size_t call)
{
	while (is_on_both_sides(search->inclusive[call]) &&
	       child_that_explains(search, call) != CALL_ROOT)
		call = child_that_explains(search, call);

	const struct call *const calls = search->tree->calls;

	*APPEND(explanation->branches, explanation->branch_count) = (struct function_count){
		text_copy(calls[call].name),
		.inclusive = {search->inclusive[call][OLD], search->inclusive[call][NEW]},
		.caller = text_copy(calls[calls[call].parent].name)};
}

static int largest_first(const void *left, const void *right)
{
	const double gap = fabs(difference_of(((const struct function_count *)left)->inclusive)) -
			   fabs(difference_of(((const struct function_count *)right)->inclusive));

	return (gap < 0) - (gap > 0);
}

/* For each call, the sums of its children that one side lacks, and that may be each other under
 * other names. On the heap. */
static double (*lone_children(const struct search *search))[SIDES]
{
	double(*const lone)[SIDES] = allocate(search->tree->count, sizeof *lone);

	for (size_t i = 1; i < search->tree->count; i++)
		for (int side = OLD; side < SIDES && !is_on_both_sides(search->inclusive[i]);
		     side++)
			lone[search->tree->calls[i].parent][side] += search->inclusive[i][side];
	return lone;
}

void find_branches(struct explanation *explanation)
{
	const struct call_tree *const tree = &explanation->paths.tree;
	const struct search search = {tree, paths_inclusive(&explanation->paths)};
	const double least = LEAST_SHARE_OF_CHANGE * fabs(difference_of(explanation->totals));
	const double widest = WIDEST_SHARE * explanation->totals[OLD];
	double(*const lone)[SIDES] = lone_children(&search);
	bool *const is_split = allocate(tree->count, sizeof *is_split);

	is_split[CALL_ROOT] = true;
	for (size_t i = 1; i < tree->count; i++) {
		const size_t parent = tree->calls[i].parent;

		if (!is_split[parent])
			continue;
		is_split[i] = search.inclusive[i][OLD] > widest &&
			      is_on_both_sides(search.inclusive[i]) &&
			      tree->calls[i].first_child != CALL_ROOT;
		if (!is_split[i] && least > 0 &&
		    fabs(difference_of(search.inclusive[i])) >= least &&
		    (is_on_both_sides(search.inclusive[i]) ||
		     fmin(lone[parent][OLD], lone[parent][NEW]) < least))
			add_branch(explanation, &search, i);
	}
	if (explanation->branch_count > 0)
		qsort(explanation->branches, explanation->branch_count,
		      sizeof *explanation->branches, largest_first);
	while (explanation->branch_count > MOST_BRANCHES)
		function_count_free(&explanation->branches[--explanation->branch_count]);
	free(is_split);
	free(lone);
	free(search.inclusive);
}
