/* Lays the call trees of all runs over each other, and sums them by function and by caller. */
#include "judge/calls/internal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const struct series *counted_series(const struct run *run, const char *test)
{
	const struct series *const series =
		run->section_count > 0 ? measured_series(run, test, run->sections[0].copies) : NULL;

	return series != NULL && series->tree.loops > 0 ? series : NULL;
}

double counted_runs(const struct run_set *set, const char *test)
{
	size_t count = 0;

	for (size_t i = 0; i < set->count; i++)
		count += counted_series(set->runs[i], test) != NULL;
	return (double)count;
}

static int by_text(const void *left, const void *right)
{
	return strcmp(*(char *const *)left, *(char *const *)right);
}

static size_t function_named(const struct call_graph *graph, const char *name)
{
	/* A function begins with its name. */
	const struct function_count *const found =
		name != NULL
			? bsearch(&name, graph->functions, graph->count, sizeof *found, by_text)
			: NULL;

	return found != NULL ? (size_t)(found - graph->functions) : NO_FUNCTION;
}

static void list_functions(struct call_graph *graph, const struct call_tree *tree)
{
	char **const names = allocate(tree->count, sizeof *names);
	size_t count = 0;

	for (size_t i = 1; i < tree->count; i++)
		names[count++] = tree->calls[i].name;
	qsort(names, count, sizeof *names, by_text);
	graph->functions = allocate(count, sizeof *graph->functions);
	for (size_t i = 0; i < count; i++)
		if (i == 0 || strcmp(names[i], names[i - 1]) != 0)
			graph->functions[graph->count++].name = text_copy(names[i]);
	free(names);
}

/* Gives each function's own count in this run, on the heap. */
static double *add_run(struct call_graph *graph, struct paths *paths, const struct call_tree *tree,
		       int side, double runs)
{
	const double loops = (double)tree->loops;
	size_t *const places = allocate(tree->count, sizeof *places);
	double *const own = allocate(graph->count, sizeof *own);

	for (size_t i = 1; i < tree->count; i++) {
		const struct call *const call = &tree->calls[i];
		const size_t named = function_named(graph, call->name);
		struct function_count *const function = &graph->functions[named];

		places[i] = call_tree_child(&paths->tree, places[call->parent], call->name);
		paths->own[places[i]][side] += (double)call->count / loops / runs;
		own[named] += (double)call->count / loops;
		function->calls[side] += (double)call->calls / loops / runs;
		for (enum metric event = 0; event < EVENTS; event++)
			function->events[event][side] += (double)call->events[event] / loops / runs;
		function->noise += (double)call->spread * (double)tree->slices / loops / runs;
	}
	free(places);
	return own;
}

static void add_side(struct call_graph *graph, struct explanation *explanation,
		     const struct run_set *set, const char *test, int side)
{
	const double runs = counted_runs(set, test);
	double(*const ranges)[2] = allocate(graph->count, sizeof *ranges);
	bool is_first = true;

	for (size_t i = 0; i < set->count; i++) {
		const struct series *const series = counted_series(set->runs[i], test);

		if (series == NULL)
			continue;

		double *const own = add_run(graph, &explanation->paths, &series->tree, side, runs);

		for (size_t j = 0; j < graph->count; j++) {
			graph->functions[j].own[side] += own[j] / runs;
			explanation->totals[side] += own[j] / runs;
			ranges[j][0] = is_first ? own[j] : fmin(ranges[j][0], own[j]);
			ranges[j][1] = fmax(ranges[j][1], own[j]);
		}
		is_first = false;
		explanation->has_events = series->tree.has_events;
		for (enum metric event = 0; event < EVENTS; event++)
			explanation->events[event][side] +=
				series->tree.events[event] / (double)series->tree.loops / runs;
		free(own);
	}
	for (size_t j = 0; j < graph->count; j++)
		graph->functions[j].noise += ranges[j][1] - ranges[j][0];
	free(ranges);
}

static int by_callee(const void *left, const void *right)
{
	const struct edge *const first = left;
	const struct edge *const second = right;

	if (first->callee != second->callee)
		return first->callee < second->callee ? -1 : 1;
	return (first->caller > second->caller) - (first->caller < second->caller);
}

/* What a function does below itself is in its outermost call already. */
static bool is_outermost(const struct call_tree *tree, const struct edge *edges, size_t call)
{
	for (size_t above = tree->calls[call].parent; above != CALL_ROOT;
	     above = tree->calls[above].parent)
		if (edges[above].callee == edges[call].callee)
			return false;
	return true;
}

double (*paths_inclusive(const struct paths *paths))[SIDES]
{
	double(*const sums)[SIDES] = allocate(paths->tree.count, sizeof *sums);

	for (size_t i = paths->tree.count; i-- > 1;) {
		for (int side = OLD; side < SIDES; side++) {
			sums[i][side] += paths->own[i][side];
			sums[paths->tree.calls[i].parent][side] += sums[i][side];
		}
	}
	return sums;
}

static void list_edges(struct call_graph *graph, const struct paths *paths)
{
	const struct call_tree *const tree = &paths->tree;
	struct edge *const edges = allocate(tree->count, sizeof *edges);
	double(*const inclusive)[SIDES] = paths_inclusive(paths);

	edges[CALL_ROOT].callee = NO_FUNCTION;
	for (size_t i = 1; i < tree->count; i++) {
		edges[i] = (struct edge){edges[tree->calls[i].parent].callee,
					 function_named(graph, tree->calls[i].name),
					 {paths->own[i][OLD], paths->own[i][NEW]},
					 {inclusive[i][OLD], inclusive[i][NEW]}};
		for (int side = OLD; side < SIDES && is_outermost(tree, edges, i); side++)
			graph->functions[edges[i].callee].inclusive[side] += inclusive[i][side];
	}
	free(inclusive);
	if (tree->count > 0)
		qsort(edges, tree->count, sizeof *edges, by_callee);
	graph->edges = edges;
	for (size_t i = 0; i + 1 < tree->count; i++) {
		const struct edge next = edges[i];

		if (graph->edge_count == 0 ||
		    by_callee(&edges[graph->edge_count - 1], &next) != 0) {
			edges[graph->edge_count++] = next;
			continue;
		}
		for (int side = OLD; side < SIDES; side++) {
			edges[graph->edge_count - 1].own[side] += next.own[side];
			edges[graph->edge_count - 1].inclusive[side] += next.inclusive[side];
		}
	}
}

struct call_graph call_graph_of(const struct run_set sides[SIDES], const char *test,
				struct explanation *explanation)
{
	struct paths *const paths = &explanation->paths;
	struct call_graph graph = {0};

	explanation->is_known = counted_runs(&sides[NEW], test) > 0 &&
				(sides[OLD].count == 0 || counted_runs(&sides[OLD], test) > 0);
	if (!explanation->is_known)
		return graph;
	for (int side = OLD; side < SIDES; side++)
		for (size_t i = 0; i < sides[side].count; i++)
			if (counted_series(sides[side].runs[i], test) != NULL)
				call_tree_add(&paths->tree,
					      &counted_series(sides[side].runs[i], test)->tree);
	paths->own = allocate(paths->tree.count, sizeof *paths->own);
	list_functions(&graph, &paths->tree);
	for (int side = OLD; side < SIDES; side++)
		add_side(&graph, explanation, &sides[side], test, side);
	list_edges(&graph, paths);
	return graph;
}
