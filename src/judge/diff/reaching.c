#include "judge/diff/reaching.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct ranking {
	const struct words *functions;
	struct ranked {
		char *test;
		double share;
	} * items;
	size_t count;
};

static bool has_inlined(const struct call_tree *tree, const struct words *functions)
{
	for (size_t i = 0; i < tree->site_count; i++)
		for (uint32_t place = (uint32_t)tree->sites[i].at; place != NO_PLACE;
		     place = tree->code->places[place].caller)
			if (words_find_sorted(functions, tree->code->places[place].function) !=
			    SIZE_MAX)
				return true;
	return false;
}

static void rank_tree(const struct call_tree *tree, const char *test, void *context)
{
	struct ranking *const ranking = context;
	uint64_t inside = 0;
	uint64_t all = 1;

	for (const struct call *call = tree->calls + 1; call < tree->calls + tree->count; call++) {
		const uint64_t work = call_count(tree, call, METRIC_INSTRUCTIONS) +
				      call->counts[METRIC_BACKGROUND];

		all += work;
		inside += words_find_sorted(ranking->functions, call->name) != SIZE_MAX ? work : 0;
	}
	if (inside == 0 && !has_inlined(tree, ranking->functions))
		return;

	size_t place = 0;

	while (place < ranking->count && !are_of_one_test(ranking->items[place].test, test))
		place++;
	if (place == ranking->count)
		APPEND(ranking->items, ranking->count)->test = test_without_mode(test);
	ranking->items[place].share =
		fmax(ranking->items[place].share, (double)inside / (double)all);
}

static int by_falling_share(const void *left, const void *right)
{
	const struct ranked *const first = left;
	const struct ranked *const second = right;

	return first->share != second->share
		       ? (first->share < second->share) - (first->share > second->share)
		       : strcmp(first->test, second->test);
}

struct words tests_reaching(const struct run_set *survey, const struct words *functions)
{
	struct ranking ranking = {.functions = functions};
	struct words tests = {0};

	visit_trees(survey, rank_tree, &ranking);
	if (ranking.count > 0)
		qsort(ranking.items, ranking.count, sizeof *ranking.items, by_falling_share);
	for (size_t i = 0; i < ranking.count; i++)
		words_take(&tests, ranking.items[i].test);
	free(ranking.items);
	return tests;
}

/* Which of the functions have run outside the loops alone. */
struct preparers {
	const struct words *functions;
	bool *only_prepare;
};

static void mark(const struct preparers *preparers, const char *name, bool only_prepares)
{
	const size_t place = words_find_sorted(preparers->functions, name);

	if (place != SIZE_MAX)
		preparers->only_prepare[place] = only_prepares;
}

static void clear_those_in_loops(const struct call_tree *tree, const char *test, void *preparers)
{
	(void)test;
	for (size_t i = 1; i < tree->count; i++)
		mark(preparers, tree->calls[i].name, false);
}

bool any_only_prepares(const struct run_set *survey, const struct words *functions)
{
	struct preparers preparers = {functions, allocate(functions->count + 1, sizeof(bool))};
	bool any = false;

	for (size_t i = 0; i < survey->count; i++)
		for (size_t j = 0; j < survey->runs[i]->code.entered.count; j++)
			mark(&preparers, survey->runs[i]->code.entered.list[j], true);
	visit_trees(survey, clear_those_in_loops, &preparers);
	for (size_t i = 0; i < functions->count; i++)
		any |= preparers.only_prepare[i];
	free(preparers.only_prepare);
	return any;
}
