/* What the parts of an explanation share. */
#ifndef KINDEX_JUDGE_CALLS_INTERNAL_H
#define KINDEX_JUDGE_CALLS_INTERNAL_H

#include "judge/calls/explanation.h"

#include <stdlib.h>

#define NO_FUNCTION SIZE_MAX

/* The other side may have this much of a call that it lacks, from a rare path. */
#define STRAY_SHARE 0.02

/* Of the candidates for a match, only so many are tried, so that the work grows with their number.
 */
enum { MOST_CANDIDATES = 64 };

/* Those of one side. */
struct trees {
	const struct call_tree **items;
	size_t count;
};

static inline void function_count_free(struct function_count *function)
{
	free(function->name);
	free(function->caller);
	words_free(&function->includes);
}

/* What a function counted itself when this caller called it. */
struct edge {
	size_t caller; /* or NO_FUNCTION */
	size_t callee;
	double own[SIDES];
	double inclusive[SIDES];
};

struct call_graph {
	struct function_count *functions; /* by name */
	size_t count;
	struct edge *edges; /* by callee */
	size_t edge_count;
};

/* graph.c. Also fills in the explanation's totals and paths. */
struct call_graph call_graph_of(const struct trees sides[SIDES], struct explanation *explanation);

/* inlining.c. Books a function that was renamed or inlined to the one that has its work now. */
void cancel_moves(struct call_graph *graph);

/* branches.c */
void find_branches(struct explanation *explanation);

/* lines.c */
void line_count_free(struct line_count *line);
void explain_lines(const struct trees sides[SIDES], struct explanation *explanation);

#endif
