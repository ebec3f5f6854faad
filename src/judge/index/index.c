#include "judge/index/index.h"

#include "base/filter.h"
#include "base/io.h"

#include <math.h>

#define WRONG_ANSWER "awk or bc gave a wrong answer, so there is no index (check that both work)"

void index_add(struct index_set *set, const struct test *test, double figure,
	       const struct reference *reference)
{
	*APPEND(set->items, set->count) =
		unit_is_cost(test->unit) ? (struct index_item){reference->rate, figure, NAN}
					 : (struct index_item){figure, reference->rate, NAN};
}

static void ask(struct writer *questions, const struct index_set *set, double own_index)
{
	for (size_t i = 0; i < set->count; i++) {
		writer_begin(questions, "item");
		writer_real(questions, "rate", set->items[i].rate);
		writer_real(questions, "baseline", set->items[i].baseline);
		writer_real(questions, "own_index", own_index);
		writer_end(questions);
	}
	writer_simple(questions, "totals", NULL, NULL);
}

static bool next_answer(struct line_reader *answers, const char *type, struct record *answer)
{
	struct line line;

	return lines_next(answers, &line) && record_parse(line.text, answer) == NULL &&
	       record_is(answer, type);
}

static bool read_set(struct line_reader *answers, struct index_set *set)
{
	struct record answer;

	for (size_t i = 0; i < set->count; i++) {
		if (!next_answer(answers, "index", &answer))
			return false;
		set->items[i].index = record_real(&answer, "value");
		if (answer.bad_key != NULL)
			return false;
	}
	if (!next_answer(answers, "totals", &answer))
		return false;
	set->totals = (struct totals){
		.items = record_whole(&answer, "items"),
		.sum = record_optional_real(&answer, "sum"),
		.average = record_optional_real(&answer, "average"),
		.score = record_optional_real(&answer, "score"),
	};
	return answer.bad_key == NULL && (set->totals.items == 0 || !isnan(set->totals.score));
}

bool index_work_out(struct index_set *sets, size_t count, double own_index, struct error *error)
{
	static const char *const FORMULAS[] = {RECORD_AWK, "judge/index/formulas.awk", NULL};
	static const char *const ANSWERS[] = {"judge/index/answers.awk", NULL};
	struct writer questions = {0};
	struct record end;

	for (size_t i = 0; i < count; i++)
		ask(&questions, &sets[i], own_index);
	writer_simple(&questions, "end", NULL, NULL);

	const int program =
		filter_awk(FORMULAS, NULL, writer_to_scratch_file(&questions, error), error);
	struct line_reader answers = {
		.descriptor = filter_awk(ANSWERS, NULL, filter_bc(program, error), error)};
	bool good = answers.descriptor >= 0;

	for (size_t i = 0; good && i < count; i++)
		good = read_set(&answers, &sets[i]);
	good = good && next_answer(&answers, "end", &end);
	close_once(&answers.descriptor);
	return good || FAIL(error, WRONG_ANSWER);
}

bool index_check_tools(struct error *error)
{
	struct index_set set = {(struct index_item[]){{6, 3, NAN}, {9, 2, NAN}}, .count = 2};

	return index_work_out(&set, 1, 10, error) &&
	       (fabs(set.totals.score - 30) < 1e-9 || FAIL(error, WRONG_ANSWER));
}
