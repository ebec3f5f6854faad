/* What the parts of an explanation share. */
#ifndef KINDEX_JUDGE_CALLS_INTERNAL_H
#define KINDEX_JUDGE_CALLS_INTERNAL_H

#include "judge/calls/explanation.h"

#define NO_FUNCTION SIZE_MAX

/* The other side may have this much of a call that it lacks, from a rare path. */
#define STRAY_SHARE 0.02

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

/* graph.c. Also fills in the explanation's totals and paths. It is known if both sides, or the new
 * one where the old has no runs, have calls. */
struct call_graph call_graph_of(const struct run_set sides[SIDES], const char *test,
				struct explanation *explanation);

/* NULL unless the plugin counted that test in the run. */
const struct series *counted_series(const struct run *run, const char *test);
double counted_runs(const struct run_set *set, const char *test);

/* inlining.c. Books a function that was renamed or inlined to the one that has its work now. */
void cancel_moves(struct call_graph *graph);

/* branches.c */
void find_branches(struct explanation *explanation);

void function_count_free(struct function_count *function);

/* lines.c */
void explain_lines(const struct run_set sides[SIDES], const char *test,
		   struct explanation *explanation);

#endif
