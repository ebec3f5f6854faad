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

static void note_entries(const struct entered *entered, const struct words *functions,
			 struct entries *entries)
{
	const size_t known = entries->functions.count;

	for (size_t i = 0; i < entered->functions.count; i++)
		if (words_find_sorted(functions, entered->functions.list[i]) != SIZE_MAX)
			words_add(&entries->functions, entered->functions.list[i]);
	if (entries->functions.count > known && entered->test != NULL)
		words_add(&entries->tests, entered->test);
	entries->is_at_boot |= entries->functions.count > known && entered->test == NULL;
}

struct entries entries_into(const struct run_set *runs, const struct words *functions)
{
	struct entries entries = {0};

	for (size_t i = 0; i < runs->count; i++)
		for (size_t j = 0; j < runs->runs[i]->code.entered_count; j++)
			note_entries(&runs->runs[i]->code.entered[j], functions, &entries);
	words_sort_unique(&entries.functions);
	words_sort_unique(&entries.tests);
	return entries;
}

void entries_free(struct entries *entries)
{
	words_free(&entries->functions);
	words_free(&entries->tests);
}
