/* A rename or a change of inlining takes work from one function and gives it to a neighbour in the
 * call graph. Where only one side has a call, its count goes to that neighbour if the two cancel.
 */
#include "judge/calls/internal.h"

#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LEVELS = 6 };

/* Of a count that is moved, this much must cancel. */
static const double LEAST_CANCELLED = 0.3;

struct mover {
	struct call_graph *graph;
	struct kin {
		size_t callers[SIDES]; /* the busiest */
		size_t first_edge;
		size_t heir;   /* itself, unless all of it has been moved */
		int only_side; /* or SIDES */
	} * kin;
};

static int only_side_of(const double figures[SIDES])
{
	for (int side = OLD; side < SIDES; side++)
		if (figures[side] > 0 && figures[NEW - side] <= STRAY_SHARE * figures[side])
			return side;
	return SIDES;
}

static struct kin *kin_in(const struct call_graph *graph)
{
	struct kin *const kin = allocate(graph->count, sizeof *kin);
	double(*const busiest)[SIDES] = allocate(graph->count, sizeof *busiest);

	for (size_t i = 0; i < graph->count; i++)
		kin[i] = (struct kin){
			{NO_FUNCTION, NO_FUNCTION}, 0, i, only_side_of(graph->functions[i].own)};
	for (const struct edge *edge = graph->edges; edge < graph->edges + graph->edge_count;
	     edge++) {
		if (edge == graph->edges || edge[-1].callee != edge->callee)
			kin[edge->callee].first_edge = (size_t)(edge - graph->edges);
		for (int side = OLD; side < SIDES; side++) {
			if (edge->inclusive[side] <= busiest[edge->callee][side])
				continue;
			busiest[edge->callee][side] = edge->inclusive[side];
			kin[edge->callee].callers[side] = edge->caller;
		}
	}
	free(busiest);
	return kin;
}

static size_t heir_of(const struct mover *mover, size_t function)
{
	while (function != NO_FUNCTION && mover->kin[function].heir != function)
		function = mover->kin[function].heir;
	return function;
}

/* The share of `amount` that cancels if one side's count moves from one function to the other. */
static double cancelled(const struct mover *mover, size_t from, size_t to, int side, double amount)
{
	const double giver = difference_of(mover->graph->functions[from].own);
	const double taker = difference_of(mover->graph->functions[to].own);
	const double shift = side == NEW ? amount : -amount;

	return from == to
		       ? 0
		       : (fabs(giver) + fabs(taker) - fabs(giver - shift) - fabs(taker + shift)) /
				 2 / amount;
}

static void move(struct mover *mover, size_t from, size_t to, int side, double amount)
{
	struct function_count *const giver = &mover->graph->functions[from];
	struct function_count *const taker = &mover->graph->functions[to];

	taker->noise += giver->noise * amount / fmax(giver->own[side], amount);
	giver->own[side] = fmax(giver->own[side] - amount, 0);
	taker->own[side] += amount;
	words_add(&taker->includes, giver->name);
}

/* The nearest caller that both sides have. */
static size_t anchor_of(const struct mover *mover, size_t function, int side)
{
	for (int level = 0; level < MOST_LEVELS && function != NO_FUNCTION; level++) {
		function = mover->kin[function].callers[side];
		if (function != NO_FUNCTION &&
		    mover->kin[heir_of(mover, function)].only_side == SIDES)
			return heir_of(mover, function);
	}
	return NO_FUNCTION;
}

/* One way to find what a function was renamed to. Only functions with a key in common are tried. */
struct matching {
	struct words (*keys_of)(const struct mover *mover, size_t function, int side);
	double (*likeness)(const struct mover *mover, size_t old, size_t new); /* from 0 to 1 */
};

static struct words name_keys(const struct mover *mover, size_t function, int side)
{
	(void)side;
	return words_between(mover->graph->functions[function].name, "_");
}

static struct words caller_keys(const struct mover *mover, size_t function, int side)
{
	struct words keys = {0};

	words_take(&keys, text_format("%zu", anchor_of(mover, function, side)));
	return keys;
}

/* The share of their words that the names have in common, if that is most of the shorter one's. */
static double by_name(const struct mover *mover, size_t old, size_t new)
{
	struct words first = words_between(mover->graph->functions[old].name, "_");
	struct words second = words_between(mover->graph->functions[new].name, "_");
	const size_t common = words_in_common(&first, &second);
	const size_t fewer = (size_t)least(first.count, second.count);
	const double share = (double)common / (double)(first.count + second.count - common + 1);

	words_free(&first);
	words_free(&second);
	return 3 * common >= 2 * fewer ? share : 0;
}

static double by_size(const struct mover *mover, size_t old, size_t new)
{
	static const double SAME_SIZE = 0.02;
	const struct function_count *const functions = mover->graph->functions;

	/* Transfers have no callers, and only their number to go by. */
	if (anchor_of(mover, old, OLD) == NO_FUNCTION &&
	    fabs(functions[old].own[OLD] / functions[new].own[NEW] - 1) > SAME_SIZE)
		return 0;
	/* Nothing tells that two addresses are one function. */
	return functions[old].name[0] != '0';
}

static bool is_unmatched(const struct mover *mover, size_t function, int side)
{
	return mover->kin[function].only_side == side && mover->kin[function].heir == function &&
	       mover->graph->functions[function].own[side] > 0;
}

/* The functions that only the new side has, once for each key, by key and then by size. */
struct candidates {
	struct candidate {
		char *key;
		double size;
		size_t function;
	} * items;
	size_t count;
};

static int by_key_and_size(const void *left, const void *right)
{
	const struct candidate *const first = left;
	const struct candidate *const second = right;

	if (strcmp(first->key, second->key) != 0)
		return strcmp(first->key, second->key);
	if (first->size != second->size)
		return first->size < second->size ? -1 : 1;
	return (first->function > second->function) - (first->function < second->function);
}

static struct candidates candidates_of(const struct mover *mover, const struct matching *matching)
{
	struct candidates all = {0};

	for (size_t new = 0; new < mover->graph->count; new ++) {
		const struct words keys = is_unmatched(mover, new, NEW)
						  ? matching->keys_of(mover, new, NEW)
						  : (struct words){0};

		for (size_t i = 0; i < keys.count; i++)
			*APPEND(all.items, all.count) = (struct candidate){
				keys.list[i], mover->graph->functions[new].own[NEW], new};
		free(keys.list);
	}
	if (all.count > 0)
		qsort(all.items, all.count, sizeof *all.items, by_key_and_size);
	return all;
}

/* Where the candidate would stand. */
static size_t place_among(const struct candidates *all, struct candidate wanted)
{
	size_t low = 0;

	for (size_t high = all->count; low < high;) {
		const size_t middle = low + (high - low) / 2;

		if (by_key_and_size(&all->items[middle], &wanted) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* The function that is most alike, and near in size. */
static size_t successor_of(const struct mover *mover, size_t old, const struct matching *matching,
			   const struct candidates *all)
{
	const double size = mover->graph->functions[old].own[OLD];
	struct words keys = matching->keys_of(mover, old, OLD);
	double best = 0;
	size_t successor = NO_FUNCTION;

	for (size_t key = 0; key < keys.count; key++) {
		const size_t place =
			place_among(all, (struct candidate){keys.list[key], size, old});

		for (size_t i = place - (size_t)least(place, MOST_CANDIDATES / 2);
		     i < least(all->count, place + MOST_CANDIDATES / 2); i++) {
			const struct candidate *const new = &all->items[i];
			const double ratio = fmin(size, new->size) / fmax(size, new->size);
			const double fit =
				ratio > LEAST_CANCELLED &&
						is_unmatched(mover, new->function, NEW) &&
						text_equal(new->key, keys.list[key])
					? matching->likeness(mover, old, new->function) *
						  (1 + ratio)
					: 0;

			if (fit > best) {
				best = fit;
				successor = new->function;
			}
		}
	}
	words_free(&keys);
	return successor;
}

/* `order` has the largest functions first, so that they choose first. */
static void match_renames(struct mover *mover, const size_t *order, const struct matching *matching)
{
	const struct candidates all = candidates_of(mover, matching);

	for (const size_t *old = order; old < order + mover->graph->count; old++) {
		const size_t new = is_unmatched(mover, *old, OLD)
					   ? successor_of(mover, *old, matching, &all)
					   : NO_FUNCTION;

		if (new == NO_FUNCTION)
			continue;
		move(mover, *old, new, OLD, mover->graph->functions[*old].own[OLD]);
		mover->graph->functions[new].inclusive[OLD] +=
			mover->graph->functions[*old].inclusive[OLD];
		mover->graph->functions[*old].inclusive[OLD] = 0;
		mover->kin[*old].heir = new;
		mover->kin[new].only_side = SIDES;
	}
	for (size_t i = 0; i < all.count; i++)
		free(all.items[i].key);
	free(all.items);
}

static bool fold(struct mover *mover, struct edge *edge, int side, size_t caller)
{
	const size_t taker = heir_of(mover, caller);

	if (taker == NO_FUNCTION ||
	    cancelled(mover, edge->callee, taker, side, edge->own[side]) < LEAST_CANCELLED)
		return false;
	move(mover, edge->callee, taker, side, edge->own[side]);
	edge->own[OLD] = edge->own[NEW] = 0;
	return true;
}

static void fold_into_caller(struct mover *mover, struct edge *edge)
{
	const struct call_graph *const graph = mover->graph;
	const int side = only_side_of(edge->own);
	size_t caller = edge->caller;

	if (side == SIDES || mover->kin[edge->callee].heir != edge->callee)
		return;
	for (int level = 0; level < MOST_LEVELS && caller != NO_FUNCTION; level++) {
		if (fold(mover, edge, side, caller))
			return;
		/* That caller may have been inlined as well. */
		caller = mover->kin[caller].only_side == side ? mover->kin[caller].callers[side]
							      : NO_FUNCTION;
	}
	/* A function that is gone lives on in each of its callers, whichever of them runs now. */
	const struct kin *const kin = &mover->kin[edge->callee];

	for (size_t i = kin->first_edge;
	     kin->only_side == side &&
	     i < least(graph->edge_count, kin->first_edge + MOST_CANDIDATES);
	     i++)
		if (graph->edges[i].callee != edge->callee ||
		    fold(mover, edge, side, graph->edges[i].caller))
			return;
}

struct sized {
	double size;
	size_t position;
};

static int largest_first(const void *left, const void *right)
{
	const struct sized *const first = left;
	const struct sized *const second = right;

	if (first->size != second->size)
		return first->size > second->size ? -1 : 1;
	return first->position < second->position ? -1 : 1;
}

/* Takes over `items`. */
static size_t *order_of(struct sized *items, size_t count)
{
	size_t *const order = allocate(count, sizeof *order);

	qsort(items, count, sizeof *items, largest_first);
	for (size_t i = 0; i < count; i++)
		order[i] = items[i].position;
	free(items);
	return order;
}

void cancel_moves(struct call_graph *graph)
{
	struct mover mover = {graph, kin_in(graph)};
	struct sized *const sized_functions = allocate(graph->count, sizeof *sized_functions);
	struct sized *const sized_edges = allocate(graph->edge_count, sizeof *sized_edges);

	for (size_t i = 0; i < graph->count; i++)
		sized_functions[i] = (struct sized){graph->functions[i].own[OLD], i};
	for (size_t i = 0; i < graph->edge_count; i++)
		sized_edges[i] =
			(struct sized){graph->edges[i].own[OLD] + graph->edges[i].own[NEW], i};

	size_t *const functions = order_of(sized_functions, graph->count);
	size_t *const edges = order_of(sized_edges, graph->edge_count);
	static const struct matching PASSES[] = {{name_keys, by_name}, {caller_keys, by_size}};

	for (size_t pass = 0; pass < COUNT_OF(PASSES); pass++) {
		match_renames(&mover, functions, &PASSES[pass]);
		for (size_t i = 0; i < graph->edge_count; i++)
			fold_into_caller(&mover, &graph->edges[edges[i]]);
	}
	for (size_t i = 0; i < graph->count; i++)
		words_sort_unique(&graph->functions[i].includes);
	free(functions);
	free(edges);
	free(mover.kin);
}
