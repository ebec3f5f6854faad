#include "judge/index/index.h"

#include "base/text.h"
#include "judge/index/stage.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

static struct line_reader *work_out(const char *root, struct writer *questions)
{
	static const char *const FORMULAS[] = {RECORD_AWK, "judge/index/formulas.awk", NULL};
	static const char *const ANSWERS[] = {"judge/index/answers.awk", NULL};
	struct line_reader *const answers = allocate(1, sizeof *answers);
	const int program = stage_awk(root, FORMULAS, NULL, stage_input(questions));

	answers->descriptor = stage_awk(root, ANSWERS, NULL, stage_bc(program));
	return answers;
}

static void require_answer(bool good)
{
	if (!good)
		die("awk or bc gave a wrong answer, so there is no index (check that both work)");
}

static void next_answer(struct line_reader *answers, const char *type, struct record *answer)
{
	struct line line;

	require_answer(lines_next(answers, &line) && record_parse(line.text, answer) == NULL &&
		       record_is(answer, type));
}

static void finish(struct line_reader *answers)
{
	struct record end;

	next_answer(answers, "end", &end);
	close(answers->descriptor);
	free(answers);
}

struct index_item index_item_of(const struct test *test, double figure,
				const struct reference *reference)
{
	return unit_is_cost(test->unit) ? (struct index_item){reference->rate, figure}
					: (struct index_item){figure, reference->rate};
}

static void ask_index(struct writer *questions, struct index_item item, double own_index)
{
	writer_begin(questions, "item");
	writer_real(questions, "rate", item.rate);
	writer_real(questions, "baseline", item.baseline);
	writer_real(questions, "own_index", own_index);
	writer_end(questions);
}

static double read_index(struct line_reader *answers)
{
	struct record answer;

	next_answer(answers, "index", &answer);

	const double index = record_real(&answer, "value");

	require_answer(answer.bad_key == NULL);
	return index;
}

static struct totals read_totals(struct line_reader *answers)
{
	struct record answer;

	next_answer(answers, "totals", &answer);

	const struct totals totals = {
		.items = record_whole(&answer, "items"),
		.sum = record_optional_real(&answer, "sum"),
		.average = record_optional_real(&answer, "average"),
		.score = record_optional_real(&answer, "score"),
	};

	require_answer(answer.bad_key == NULL && (totals.items == 0 || !isnan(totals.score)));
	return totals;
}

/* A set of a table's results, which gets totals. */
struct group {
	enum { ALL_TESTS, SHARED_TESTS, SUITE_TESTS } kind;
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

static struct group *groups_of(struct report *report, size_t *count)
{
	struct group *groups = NULL;

	for (struct table *table = report->tables; table < report->tables + report->table_count;
	     table++) {
		*APPEND(groups, *count) =
			(struct group){ALL_TESTS, NULL, table, &table->totals, NULL};
		*APPEND(groups, *count) =
			(struct group){SHARED_TESTS, NULL, table, &table->shared_totals, NULL};
		*APPEND(groups, *count) =
			(struct group){SUITE_TESTS, NULL, table, &table->suite_totals, NULL};
		for (size_t i = 0; i < report->run->test_count; i++)
			if (opens_own_index(table, i))
				*APPEND(groups, *count) =
					(struct group){ALL_TESTS, table->results[i].test->group,
						       table, NULL, &table->results[i].group_score};
	}
	return groups;
}

static void ask_group(struct writer *questions, const struct report *report,
		      const struct group *group)
{
	for (size_t i = 0; i < report->run->test_count; i++) {
		const struct result *const result = &group->table->results[i];

		if (belongs(result, group))
			ask_index(questions,
				  index_item_of(result->test, result->summary.rate,
						result->reference),
				  report->baseline->own_index);
	}
	writer_simple(questions, "totals", NULL, NULL);
}

static void read_group(struct line_reader *answers, const struct report *report,
		       const struct group *group)
{
	for (size_t i = 0; i < report->run->test_count; i++)
		if (belongs(&group->table->results[i], group))
			group->table->results[i].index = read_index(answers);

	const struct totals totals = read_totals(answers);

	if (group->totals != NULL)
		*group->totals = totals;
	if (group->score != NULL)
		*group->score = totals.score;
}

void index_report(struct report *report, const char *root)
{
	struct writer questions = {0};
	size_t count = 0;
	struct group *const groups = report->table_count > 0 ? groups_of(report, &count) : NULL;

	for (size_t i = 0; i < count; i++)
		ask_group(&questions, report, &groups[i]);

	struct line_reader *const answers = work_out(root, &questions);

	for (size_t i = 0; i < count; i++)
		read_group(answers, report, &groups[i]);
	finish(answers);
	free(groups);
}

double index_score(const struct index_item *items, size_t count, double own_index, const char *root)
{
	struct writer questions = {0};

	for (size_t i = 0; i < count; i++)
		ask_index(&questions, items[i], own_index);
	writer_simple(&questions, "totals", NULL, NULL);

	struct line_reader *const answers = work_out(root, &questions);

	for (size_t i = 0; i < count; i++)
		read_index(answers);

	const double score = read_totals(answers).score;

	finish(answers);
	return score;
}

void index_check_tools(const char *root)
{
	const struct index_item items[] = {{6, 3}, {9, 2}};

	require_answer(fabs(index_score(items, COUNT_OF(items), 10, root) - 30) < 1e-9);
}
