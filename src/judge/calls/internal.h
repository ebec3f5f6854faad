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
	struct path_counts {
		double calls[SIDES];
		double counts[COUNTS][SIDES];
	} * paths; /* for each call of the explanation's paths */
};

/* graph.c. Also fills in the explanation's totals and paths. */
struct call_graph call_graph_of(const struct trees sides[SIDES], struct explanation *explanation);

/* inlining.c. Books a function that was renamed or inlined to the one that has its work now. */
void cancel_moves(struct call_graph *graph);

/* causes.c. Those that moved in `direction`, which is 1 or -1, come first. */
void find_causes(struct explanation *explanation, const struct call_graph *graph, double direction);
void cause_free(struct cause *cause);

/* shared.c */
void shared_count_free(struct shared_count *line);
void explain_shared(const struct trees sides[SIDES], struct explanation *explanation,
		    double direction);

/* source.c. Without an old side it keeps every line. */
void explain_source(const struct trees sides[SIDES], struct explanation *explanation,
		    double direction, const struct diff *diff);

/* graph.c. Means over the trees of each side. */
void add_up_counts(const struct trees sides[SIDES], double counts[COUNTS][SIDES]);

#endif
