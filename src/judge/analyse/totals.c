/* Which of a report's results are indexed together. */
#include "judge/analyse/report.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

/* A set of a table's results, which gets totals. */
struct group {
	enum { ALL_TESTS, SHARED_TESTS, SUITE_TESTS, UNIXBENCH_TESTS } kind;
	enum { RATES, PER_GHZ, PER_GHZ_LOW, PER_GHZ_HIGH } figures;
	const char *name; /* of an index of its own, or NULL */
	struct table *table;
	struct totals *totals;
	double *score;
};

static bool belongs(const struct result *result, const struct group *group)
{
	if (!result_is_indexed(result) || !text_equal(result->test->group, group->name))
		return false;
	if (group->kind == SHARED_TESTS)
		return result_is_shared_with_unixbench(result);
	if (group->kind == UNIXBENCH_TESTS)
		return name_covers(UNIXBENCH_SUITE, result->test->name, NULL);
	return group->kind == ALL_TESTS || result->test->in_index_suite;
}

static bool opens_own_index(const struct table *table, size_t position)
{
	const struct result *const result = &table->results[position];

	for (size_t i = 0; result->test->group != NULL && i < position; i++)
		if (result_is_indexed(&table->results[i]) &&
		    text_equal(table->results[i].test->group, result->test->group))
			return false;
	return result->test->group != NULL && result_is_indexed(result);
}

static void add_groups(struct table *table, size_t tests, struct group **groups, size_t *count)
{
	const struct group usual[] = {
		{ALL_TESTS, .table = table, .totals = &table->totals},
		{SHARED_TESTS, .table = table, .totals = &table->shared_totals},
		{SUITE_TESTS, .table = table, .totals = &table->suite_totals},
		{UNIXBENCH_TESTS, .table = table, .totals = &table->unixbench_totals},
		{.table = table, .score = &table->score_per_ghz.figure, .figures = PER_GHZ},
		{.table = table, .score = &table->score_per_ghz.low, .figures = PER_GHZ_LOW},
		{.table = table, .score = &table->score_per_ghz.high, .figures = PER_GHZ_HIGH},
	};

	for (size_t i = 0; i < COUNT_OF(usual); i++)
		*APPEND(*groups, *count) = usual[i];
	for (size_t i = 0; i < tests; i++)
		if (opens_own_index(table, i))
			*APPEND(*groups, *count) = (struct group){
				ALL_TESTS, .name = table->results[i].test->group, .table = table,
				.score = &table->results[i].group_score};
}

/* Empty if a figure is lacking, since a score over fewer tests would be another score. */
static struct index_set set_of(const struct report *report, const struct group *group)
{
	struct index_set set = {0};

	for (size_t i = 0; i < report->run->test_count; i++) {
		const struct result *const result = &group->table->results[i];
		const double figures[] = {result->summary.rate, result->per_ghz.figure,
					  result->per_ghz.low, result->per_ghz.high};

		if (!belongs(result, group))
			continue;
		if (isnan(figures[group->figures])) {
			set.count = 0;
			break;
		}
		index_add(&set, result->test, figures[group->figures], result->reference);
	}
	return set;
}

static void take_answers(const struct report *report, const struct group *group,
			 const struct index_set *set)
{
	for (size_t i = 0, taken = 0; group->figures == RATES && i < report->run->test_count; i++)
		if (belongs(&group->table->results[i], group))
			group->table->results[i].index = set->items[taken++].index;
	if (group->totals != NULL)
		*group->totals = set->totals;
	if (group->score != NULL)
		*group->score = set->count > 0 ? set->totals.score : NAN;
}

bool report_add_totals(struct report *report, struct error *error)
{
	size_t count = 0;
	struct group *groups = NULL;

	for (size_t i = 0; i < report->table_count; i++)
		add_groups(&report->tables[i], report->run->test_count, &groups, &count);

	struct index_set *const sets = allocate(count, sizeof *sets);

	for (size_t i = 0; i < count; i++)
		sets[i] = set_of(report, &groups[i]);

	const bool worked = index_work_out(sets, count, report->baseline->own_index, error);

	for (size_t i = 0; i < count; i++) {
		take_answers(report, &groups[i], &sets[i]);
		free(sets[i].items);
	}
	free(sets);
	free(groups);
	return worked;
}

static const struct table *indexed_table(const struct report *report, uint64_t copies)
{
	const struct table *const table = report_table(report, copies);

	return table != NULL && table->totals.items > 0 ? table : NULL;
}

static bool is_in_every_index(struct report *const *reports, size_t count, uint64_t copies,
			      const char *test)
{
	for (size_t i = 0; i < count; i++) {
		const struct result *const result = report_result(reports[i], copies, test);

		if (indexed_table(reports[i], copies) != NULL &&
		    (result == NULL || !belongs(result, &(struct group){.kind = ALL_TESTS})))
			return false;
	}
	return true;
}

bool reports_common_totals(struct report *const *reports, size_t count, uint64_t copies,
			   bool per_ghz, struct totals *totals, struct error *error)
{
	struct index_set *const sets = allocate(count, sizeof *sets);

	for (size_t i = 0; i < count; i++) {
		const struct table *const table = indexed_table(reports[i], copies);
		bool lacks_one = false;

		for (size_t j = 0; table != NULL && j < reports[i]->run->test_count; j++) {
			const struct result *const result = &table->results[j];
			const double figure =
				per_ghz ? result->per_ghz.figure : result->summary.rate;

			if (!is_in_every_index(reports, count, copies, result->test->name))
				continue;
			lacks_one |= isnan(figure);
			index_add(&sets[i], result->test, figure, result->reference);
		}
		if (lacks_one)
			sets[i].count = 0;
	}

	const bool worked = index_work_out(sets, count, reports[0]->baseline->own_index, error);

	for (size_t i = 0; i < count; i++) {
		totals[i] = sets[i].totals;
		free(sets[i].items);
	}
	free(sets);
	return worked;
}
