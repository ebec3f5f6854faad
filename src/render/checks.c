#include "render/checks.h"

#include "base/text.h"
#include "render/coverage.h"
#include "render/series.h"
#include "render/where.h"
#include "render/words.h"

#include <inttypes.h>
#include <stdlib.h>

/* Takes over both texts. */
static void add(struct checks *checks, char *name, enum outcome outcome, char *text)
{
	struct check *const check = APPEND(checks->items, checks->count);

	check->name = name;
	check->outcome = outcome;
	check->text = text;
}

static void add_result(struct checks *checks, const char *prefix, const struct result *result,
		       uint64_t copies)
{
	const struct series *const series = result->series;
	char *const name = text_format("%s%s -c %" PRIu64, prefix, result->test->name, copies);
	char *const figure = plain_figure(result->summary.rate);

	if (result_is_measured(result))
		add(checks, name, OUTCOME_PASSED, text_format("%s %s", figure, result->test->unit));
	else if (series->failure != NULL)
		add(checks, name, OUTCOME_ERROR, text_copy(series->failure));
	else
		add(checks, name, OUTCOME_SKIPPED,
		    text_copy(series->skipped != NULL && series->skipped[0] != '\0'
				      ? series->skipped
				      : "no measured results"));
	free(figure);
}

struct checks checks_of_reports(struct report *const *reports, size_t count)
{
	struct checks checks = {0};

	for (size_t i = 0; i < count; i++) {
		const struct report *const report = reports[i];
		char *const prefix = count > 1 ? text_format("run %zu: ", i + 1) : text_copy("");

		words_take(&checks.remarks, text_format("%s%s", prefix, run_title(report->run)));
		for (size_t table = 0; table < report->table_count; table++)
			for (size_t j = 0; j < report->run->test_count; j++)
				if (!report->tables[table].results[j].series->is_of_other_mode)
					add_result(&checks, prefix,
						   &report->tables[table].results[j],
						   report->tables[table].section->copies);
		if (report->run->incomplete != NULL)
			add(&checks, text_format("%sthe run is complete", prefix), OUTCOME_ERROR,
			    text_copy(report->run->incomplete));
		free(prefix);
	}
	return checks;
}

static enum outcome outcome_if_open(const struct comparison *comparison)
{
	return comparison->strictness.inconclusive_fails ? OUTCOME_FAILED : OUTCOME_SKIPPED;
}

static enum outcome outcome_of(const struct comparison *comparison, const struct change *change)
{
	if (change->verdict == VERDICT_SLOWER || change_is_beyond_limit(comparison, change) ||
	    change_is_plain_loss(change))
		return OUTCOME_FAILED;
	if (change->verdict != VERDICT_INCONCLUSIVE)
		return OUTCOME_PASSED;
	return text_equal(change->test, INDEX_ROW) ? OUTCOME_SKIPPED : outcome_if_open(comparison);
}

static void add_change(struct checks *checks, const struct comparison *comparison,
		       const struct change *change)
{
	char *const percent = change_words(change);
	char *const interval = change_cell(change, CELL_INTERVAL);
	char *const others = other_changes(change);
	char *const functions = leading_functions(&change->explanation, 3);
	char *text = change->estimate.known
			     ? text_format("%s: %s (interval %s)", verdict_name(change->verdict),
					   percent, interval)
			     : text_copy("inconclusive: the new side lacks it");

	if (change->basis != change_own_metric(change))
		join_onto(&text, " by ", METRIC_TABLE[change->basis].name);
	if (others != NULL)
		join_onto(&text, ", ", others);
	if (change_is_beyond_limit(comparison, change))
		join_onto(&text, ", ", "beyond --fail-over");
	if (functions != NULL)
		join_onto(&text, "; in ", functions);
	for (size_t i = 0; i < change->hosts.count; i++)
		join_onto(&text, i == 0 ? "; failed or lost on " : ", ", change->hosts.list[i]);
	add(checks, text_format("%s -c %" PRIu64, change->test, change->copies),
	    outcome_of(comparison, change), text);
	free(percent);
	free(interval);
	free(others);
	free(functions);
}

/* The tests that have no row. Several notes may tell of one. */
static void add_unjudged(struct checks *checks, const struct notes *notes, enum outcome outcome)
{
	for (struct note *note = notes->items; note < notes->items + notes->count; note++) {
		if (note->kind != NOTE_BOTH_SKIPPED && note->kind != NOTE_SIDE_SKIPPED &&
		    note->kind != NOTE_NEWLY_SKIPPED && note->kind != NOTE_FIGURE_ONE_SIDED &&
		    note->kind != NOTE_SIDE_LACKS && note->kind != NOTE_NO_HOST_HAS)
			continue;

		char *const name = text_format("%s -c %" PRIu64, note->subject, note->copies);
		size_t place = 0;

		while (place < checks->count && !text_equal(checks->items[place].name, name))
			place++;
		if (place < checks->count)
			free(name);
		else
			add(checks, name, outcome, note_words(note));
	}
}

struct checks checks_of_comparison(const struct comparison *comparison)
{
	struct checks checks = {.remarks = comparison_remarks(comparison, DETAIL_FULL)};

	for (size_t i = 0; i < comparison->change_count; i++)
		add_change(&checks, comparison, &comparison->changes[i]);
	add_unjudged(&checks, &comparison->warnings, OUTCOME_ERROR);
	add_unjudged(&checks, &comparison->notes, OUTCOME_SKIPPED);
	if (notes_have_kind(&comparison->notes, NOTE_FIGURE_ONE_SIDED))
		add(&checks, text_copy("both sides have every figure"), outcome_if_open(comparison),
		    text_copy("only one side has a derived test"));
	if (notes_have_kind(&comparison->warnings, NOTE_HOST_MISSING))
		add(&checks, text_copy("the new side has every host"), outcome_if_open(comparison),
		    warnings_text(comparison));
	if (comparison->verdict == VERDICT_UNTESTED)
		add(&checks, text_copy("the tests ran the changed code"),
		    outcome_if_open(comparison),
		    coverage_sentence(&comparison->coverage, DETAIL_USUAL));
	if (comparison_is_flawed(comparison))
		add(&checks, text_copy("the comparison is whole"), OUTCOME_ERROR,
		    warnings_text(comparison));
	for (int side = OLD; side < SIDES; side++)
		words_take(&checks.remarks, side_sentence(comparison, side));
	words_take(&checks.remarks, verdict_sentence(comparison));
	return checks;
}

static enum outcome outcome_of_cost(const struct patch_series *series, const struct cost *cost)
{
	const bool is_total = cost == &series->total;
	const struct comparison *const comparison = cost->comparison;
	const enum verdict verdict = cost_verdict(cost);
	bool has_failed = verdict == VERDICT_SLOWER ||
			  (series->is_strict && (verdict == VERDICT_UNTESTED ||
						 (verdict == VERDICT_INCONCLUSIVE && is_total)));

	if (is_total &&
	    (!series_is_whole(series) || series_has_splat(series) || series_has_one_image(series)))
		return OUTCOME_ERROR;
	for (size_t i = 0; comparison != NULL && i < comparison->change_count; i++)
		has_failed |=
			change_is_plain_loss(&comparison->changes[i]) ||
			(is_total && change_is_beyond_limit(comparison, &comparison->changes[i]));
	if (has_failed)
		return OUTCOME_FAILED;
	return cost->is_known && verdict < VERDICT_INCONCLUSIVE ? OUTCOME_PASSED : OUTCOME_SKIPPED;
}

struct checks checks_of_series(const struct patch_series *series)
{
	struct series_rows rows = series_rows_of(series, DETAIL_FULL);
	struct checks checks = {.remarks = rows.remarks};

	for (const struct series_row *row = rows.rows; row < rows.rows + rows.count; row++) {
		char *text = text_copy(row->verdict);

		for (size_t i = 0; i < row->findings.count; i++)
			join_onto(&text, i == 0 ? ": " : "; ", row->findings.list[i]);
		if (row->advice != NULL)
			join_onto(&text, " ", row->advice);
		add(&checks, text_format("%s %s", row->id, row->subject),
		    outcome_of_cost(series, row->cost), text);
	}
	rows.remarks = (struct words){0};
	series_rows_free(&rows);
	return checks;
}

struct checks checks_of_failure(const struct words *complaints)
{
	struct checks checks = {0};

	add(&checks, text_copy("the measurement has a result"), OUTCOME_ERROR,
	    words_list(complaints, " "));
	for (size_t i = 0; i < complaints->count; i++)
		words_add(&checks.remarks, complaints->list[i]);
	return checks;
}

void checks_free(struct checks *checks)
{
	for (size_t i = 0; i < checks->count; i++) {
		free(checks->items[i].name);
		free(checks->items[i].text);
	}
	free(checks->items);
	free_texts(checks->remarks.list, checks->remarks.count);
}
