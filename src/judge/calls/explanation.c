#include "judge/calls/internal.h"

#include "base/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A change of less than this in a loop is the work of a rare path. */
static const double LEAST_LISTED = 0.05;
static const double LEAST_STEADY = 0.9;

/* A change is steady if it is this many times its noise. */
static const double STEADY_OVER_NOISE = 4;

/* Hash chains differ from boot to boot, and are steady within one. Where too few boots can show
 * that, a steady change must be this share of the loop. */
static const double LEAST_SHARE_IN_FEW_BOOTS = 0.0002;
enum { ENOUGH_BOOTS = 3 };

/* A function that holds this share of a change explains it. */
static const double MOST_OF_IT = 0.75;

static int largest_first(const void *left, const void *right)
{
	const struct function_count *const first = left;
	const struct function_count *const second = right;
	const double gap = fabs(difference_of(first->own)) - fabs(difference_of(second->own));

	if (gap != 0)
		return gap > 0 ? -1 : 1;
	return strcmp(first->name, second->name);
}

/* Takes over the graph. It keeps the functions that changed by `least` and by `noises` times their
 * noise. */
static void keep_functions(struct explanation *explanation, struct call_graph *graph, double least,
			   double noises)
{
	for (size_t i = 0; i < graph->count; i++) {
		struct function_count *const function = &graph->functions[i];

		if (fabs(difference_of(function->own)) >= fmax(least, noises * function->noise))
			*APPEND(explanation->functions, explanation->function_count) = *function;
		else
			function_count_free(function);
	}
	if (explanation->function_count > 0)
		qsort(explanation->functions, explanation->function_count,
		      sizeof *explanation->functions, largest_first);
	free(graph->functions);
	free(graph->edges);
}

static void name_callers(struct call_graph *graph)
{
	double *const largest = allocate(graph->count, sizeof *largest);

	for (const struct edge *edge = graph->edges; edge < graph->edges + graph->edge_count;
	     edge++) {
		struct function_count *const callee = &graph->functions[edge->callee];
		const double change = copysign(1, difference_of(callee->inclusive)) *
				      difference_of(edge->inclusive);

		if (change <= largest[edge->callee])
			continue;
		largest[edge->callee] = change;
		free(callee->caller);
		callee->caller = text_copy(
			edge->caller != NO_FUNCTION ? graph->functions[edge->caller].name : NULL);
	}
	free(largest);
}

struct explanation explain_trees(const struct call_tree *old, const struct call_tree *new)
{
	const struct trees sides[SIDES] = {{&old, old != NULL}, {&new, 1}};
	struct explanation explanation = {0};
	struct call_graph graph = call_graph_of(sides, &explanation);

	keep_functions(&explanation, &graph, 0, 0);
	explain_lines(sides, &explanation);
	return explanation;
}

static void drop_functions(struct explanation *explanation)
{
	for (size_t i = 0; i < explanation->function_count; i++)
		function_count_free(&explanation->functions[i]);
	explanation->function_count = 0;
}

void explanation_part_namesakes(struct explanation *explanation, const struct call_tree *flat)
{
	drop_functions(explanation);
	for (size_t i = 1; i < flat->count; i++)
		*APPEND(explanation->functions, explanation->function_count) =
			(struct function_count){
				text_copy(flat->calls[i].name),
				.own[NEW] = call_tree_per_loop(flat, flat->calls[i].count)};
	if (explanation->function_count > 0)
		qsort(explanation->functions, explanation->function_count,
		      sizeof *explanation->functions, largest_first);
}

static double least_steady(const struct trees sides[SIDES], double total)
{
	return fmax(LEAST_STEADY, least(sides[OLD].count, sides[NEW].count) < ENOUGH_BOOTS
					  ? LEAST_SHARE_IN_FEW_BOOTS * total
					  : 0);
}

static struct explanation explain_sides(const struct trees sides[SIDES], bool has_changed)
{
	struct explanation explanation = {0};
	struct call_graph graph = call_graph_of(sides, &explanation);
	bool has_grown = has_changed;

	name_callers(&graph);
	cancel_moves(&graph);
	keep_functions(&explanation, &graph,
		       has_changed ? LEAST_LISTED : least_steady(sides, explanation.totals[OLD]),
		       has_changed ? 1 : STEADY_OVER_NOISE);
	for (size_t i = 0; i < explanation.function_count; i++)
		has_grown |= difference_of(explanation.functions[i].own) > 0;
	if (has_changed && explanation.has_events &&
	    fabs(unexplained_by(&explanation, 1)) >
		    (1 - MOST_OF_IT) * fabs(difference_of(explanation.totals)))
		find_branches(&explanation);
	if (has_grown) {
		explain_lines(sides, &explanation);
	} else {
		drop_functions(&explanation);
		explanation_drop_paths(&explanation);
	}
	return explanation;
}

const struct call_tree *counted_tree(const struct run *run, const char *test)
{
	const struct series *const series =
		run->section_count > 0 ? measured_series(run, test, run->sections[0].copies) : NULL;

	return series != NULL && series->tree.loops > 0 ? &series->tree : NULL;
}

struct explanation explain_change(const struct run_set sides[SIDES], const char *test,
				  bool has_changed)
{
	struct trees trees[SIDES] = {{0}};
	struct explanation explanation = {0};

	for (int side = OLD; side < SIDES; side++) {
		trees[side].items = allocate(sides[side].count, sizeof(const struct call_tree *));
		for (size_t i = 0; i < sides[side].count; i++)
			if (counted_tree(sides[side].runs[i], test) != NULL)
				trees[side].items[trees[side].count++] =
					counted_tree(sides[side].runs[i], test);
	}
	if (trees[OLD].count > 0 && trees[NEW].count > 0)
		explanation = explain_sides(trees, has_changed);
	free(trees[OLD].items);
	free(trees[NEW].items);
	return explanation;
}

double unexplained_by(const struct explanation *explanation, size_t count)
{
	double rest = difference_of(explanation->totals);

	for (size_t i = 0; i < count && i < explanation->function_count; i++)
		rest -= difference_of(explanation->functions[i].own);
	return rest;
}

void explanation_drop_paths(struct explanation *explanation)
{
	call_tree_free(&explanation->paths.tree);
	free(explanation->paths.own);
	explanation->paths.own = NULL;
}

void explanation_free(struct explanation *explanation)
{
	drop_functions(explanation);
	free(explanation->functions);
	for (size_t i = 0; i < explanation->line_count; i++)
		line_count_free(&explanation->lines[i]);
	free(explanation->lines);
	for (size_t i = 0; i < explanation->branch_count; i++)
		function_count_free(&explanation->branches[i]);
	free(explanation->branches);
	explanation_drop_paths(explanation);
}
