#include "judge/calls/internal.h"

#include "base/number.h"
#include "base/text.h"
#include "model/prices.h"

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

static int largest_first(const void *left, const void *right)
{
	const struct function_count *const first = left;
	const struct function_count *const second = right;
	const double gap = fabs(difference_of(first->own)) - fabs(difference_of(second->own));

	if (gap != 0)
		return gap > 0 ? -1 : 1;
	return strcmp(first->name, second->name);
}

/* Whether its events alone changed by that many instructions' worth. */
static bool has_other_events(const struct function_count *function, double least)
{
	double changes[COUNTS] = {0};

	for (enum metric event = 0; event < EVENTS; event++)
		changes[event] = event_has_changed(function->counts[event])
					 ? fabs(difference_of(function->counts[event]))
					 : 0;
	return priced_ns(changes, PRICE_MIDDLE) >
	       least * price_of(METRIC_INSTRUCTIONS, PRICE_MIDDLE);
}

/* Takes over the graph. It keeps the functions that changed by `least` and by `noises` times their
 * noise. */
static void keep_functions(struct explanation *explanation, struct call_graph *graph, double least,
			   double noises)
{
	for (size_t i = 0; i < graph->count; i++) {
		struct function_count *const function = &graph->functions[i];
		const double needed = fmax(least, noises * function->noise);

		if ((fabs(difference_of(function->own)) >= needed &&
		     function->own[OLD] + function->own[NEW] > 0) ||
		    (explanation->cause_metric == METRIC_WEIGHTED &&
		     has_other_events(function, needed)))
			*APPEND(explanation->functions, explanation->function_count) = *function;
		else
			function_count_free(function);
	}
	if (explanation->function_count > 0)
		qsort(explanation->functions, explanation->function_count,
		      sizeof *explanation->functions, largest_first);
	free(graph->functions);
	free(graph->edges);
	free(graph->paths);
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
	explain_shared(sides, &explanation, 1);
	explain_source(sides, &explanation, 1, NULL);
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

/* The tree's own count explains a line and a lock, and the instructions how long one is held. */
static enum metric metric_behind(enum metric moved)
{
	if (moved == METRIC_HOTTEST_LOCK)
		return METRIC_INSTRUCTIONS;
	if (moved >= METRIC_HOTTEST_LINE && moved <= METRIC_LAST_LINE)
		return METRIC_TRANSFERS;
	return moved == METRIC_ALL_WORK ? METRIC_BACKGROUND : moved;
}

static struct explanation explain_sides(const struct trees sides[SIDES], enum metric moved,
					double direction)
{
	struct explanation explanation = {.cause_metric = metric_behind(moved)};
	struct call_graph graph = call_graph_of(sides, &explanation);
	const bool has_changed = moved != NO_METRIC;
	bool has_grown = has_changed;

	name_callers(&graph);
	cancel_moves(&graph);
	if (has_changed && explanation.has_events)
		find_causes(&explanation, &graph, direction);
	keep_functions(&explanation, &graph,
		       has_changed ? LEAST_LISTED : least_steady(sides, explanation.totals[OLD]),
		       has_changed ? 1 : STEADY_OVER_NOISE);
	for (size_t i = 0; i < explanation.function_count; i++)
		has_grown |= difference_of(explanation.functions[i].own) > 0;
	explain_shared(sides, &explanation, direction);
	if (!has_grown) {
		drop_functions(&explanation);
		explanation_drop_paths(&explanation);
	}
	return explanation;
}

const struct call_tree *counted_tree(const struct run *run, const char *test)
{
	for (size_t i = 0; i < run->section_count; i++) {
		const struct series *const series =
			measured_series(run, test, run->sections[i].copies);

		if (series != NULL && series->tree.loops > 0)
			return &series->tree;
	}
	return NULL;
}

/* Free the items of both. */
static bool gather_trees(const struct run_set sides[SIDES], const char *test,
			 struct trees trees[SIDES])
{
	for (int side = OLD; side < SIDES; side++) {
		trees[side] = (struct trees){
			allocate(sides[side].count, sizeof(const struct call_tree *)), 0};
		for (size_t i = 0; i < sides[side].count; i++)
			if (counted_tree(sides[side].runs[i], test) != NULL)
				trees[side].items[trees[side].count++] =
					counted_tree(sides[side].runs[i], test);
	}
	return trees[OLD].count > 0 && trees[NEW].count > 0;
}

bool mean_counts(const struct run_set sides[SIDES], const char *test, double counts[COUNTS][SIDES])
{
	struct trees trees[SIDES];
	const bool has_both = gather_trees(sides, test, trees);

	add_up_counts(trees, counts);
	free(trees[OLD].items);
	free(trees[NEW].items);
	return has_both;
}

/* A lock is held for instructions, and the lines of those are in the test's row with one copy. On
 * the heap. */
static char *row_with_source(const struct run_set sides[SIDES], const char *test, enum metric moved)
{
	const struct run *const run = sides[NEW].runs[0];
	const struct test *const own = run_test(run, test);

	for (const struct test *other = run->tests;
	     other < run->tests + run->test_count && moved == METRIC_HOTTEST_LOCK && own != NULL;
	     other++)
		if (are_of_one_test(other->name, test) && other->in_threads == own->in_threads &&
		    metric_of_unit(other->unit) == METRIC_INSTRUCTIONS)
			return text_copy(other->name);
	return text_copy(test);
}

struct explanation explain_change(const struct run_set sides[SIDES], const char *test,
				  enum metric moved, bool is_gain, const struct diff *diff)
{
	struct trees trees[SIDES];
	struct explanation explanation = gather_trees(sides, test, trees)
						 ? explain_sides(trees, moved, is_gain ? -1 : 1)
						 : (struct explanation){0};
	char *const row = row_with_source(sides, test, moved);

	free(trees[OLD].items);
	free(trees[NEW].items);
	if (gather_trees(sides, row, trees) && moved != NO_METRIC)
		explain_source(trees, &explanation, is_gain ? -1 : 1, diff);
	free(trees[OLD].items);
	free(trees[NEW].items);
	free(row);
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
	for (enum sharing_kind kind = 0; kind < SHARING_KINDS; kind++) {
		for (size_t i = 0; i < explanation->shared[kind].count; i++)
			shared_count_free(&explanation->shared[kind].items[i]);
		free(explanation->shared[kind].items);
	}
	for (size_t i = 0; i < explanation->cause_count; i++)
		cause_free(&explanation->causes[i]);
	free(explanation->causes);
	for (size_t i = 0; i < explanation->source_count; i++) {
		free(explanation->source[i].file);
		free(explanation->source[i].function);
	}
	free(explanation->source);
	for (enum metric event = 0; event < EVENTS; event++)
		free(explanation->event_causes[event]);
	explanation_drop_paths(explanation);
}
