#include "index/index.h"

#include "index/stage.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

static struct line_reader *work_out(const char *root, struct writer *questions)
{
	static const char *const FORMULAS[] = {RECORD_AWK, "index/formulas.awk", NULL};
	static const char *const ANSWERS[] = {"index/answers.awk", NULL};
	struct line_reader *const answers = allocate(1, sizeof *answers);
	const int program = stage_awk(root, FORMULAS, stage_input(questions));

	answers->descriptor = stage_awk(root, ANSWERS, stage_bc(program));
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

static void ask_index(struct writer *questions, double rate, double reference, double own_index)
{
	writer_begin(questions, "item");
	writer_real(questions, "rate", rate);
	writer_real(questions, "baseline", reference);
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

static bool belongs(const struct result *result, bool shared_only)
{
	return result_is_indexed(result) &&
	       (!shared_only || result_is_shared_with_unixbench(result));
}

static void ask_group(struct writer *questions, const struct report *report,
		      const struct table *table, bool shared_only)
{
	for (size_t i = 0; i < report->run->test_count; i++)
		if (belongs(&table->results[i], shared_only))
			ask_index(questions, table->results[i].summary.rate,
				  table->results[i].reference->rate, report->baseline->own_index);
	writer_simple(questions, "totals", NULL, NULL);
}

static struct totals read_group(struct line_reader *answers, const struct report *report,
				struct table *table, bool shared_only)
{
	for (size_t i = 0; i < report->run->test_count; i++)
		if (belongs(&table->results[i], shared_only))
			table->results[i].index = read_index(answers);
	return read_totals(answers);
}

void index_report(struct report *report, const char *root)
{
	struct writer questions = {0};

	for (size_t i = 0; i < report->table_count; i++) {
		ask_group(&questions, report, &report->tables[i], false);
		ask_group(&questions, report, &report->tables[i], true);
	}

	struct line_reader *const answers = work_out(root, &questions);

	for (size_t i = 0; i < report->table_count; i++) {
		struct table *const table = &report->tables[i];

		table->totals = read_group(answers, report, table, false);
		table->shared_totals = read_group(answers, report, table, true);
	}
	finish(answers);
}

double index_score(const double *rates, const double *references, size_t count, double own_index,
		   const char *root)
{
	struct writer questions = {0};

	for (size_t i = 0; i < count; i++)
		ask_index(&questions, rates[i], references[i], own_index);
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
	const double rates[] = {6, 9};
	const double references[] = {3, 2};

	require_answer(fabs(index_score(rates, references, COUNT_OF(rates), 10, root) - 30) < 1e-9);
}
