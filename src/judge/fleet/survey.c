#include "judge/fleet/survey.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

static struct column *column_named(struct survey_sheet *sheet, const char *name, size_t host_count)
{
	for (size_t i = 0; i < sheet->column_count; i++)
		if (text_equal(sheet->columns[i].name, name))
			return &sheet->columns[i];

	struct column *const column = APPEND(sheet->columns, sheet->column_count);

	column->name = name;
	column->figures = allocate(host_count, sizeof *column->figures);
	for (size_t i = 0; i < host_count; i++)
		column->figures[i] = NAN;
	return column;
}

static struct survey_sheet *sheet_at(struct survey *survey, uint64_t copies)
{
	for (size_t i = 0; i < survey->sheet_count; i++)
		if (survey->sheets[i].copies == copies)
			return &survey->sheets[i];
	APPEND(survey->sheets, survey->sheet_count)->copies = copies;
	return &survey->sheets[survey->sheet_count - 1];
}

static void add_host(struct survey *survey, const struct fleet *fleet, size_t host)
{
	const struct report *const report = fleet->hosts[host].report;

	for (size_t i = 0; report != NULL && i < report->table_count; i++) {
		const struct table *const table = &report->tables[i];
		struct survey_sheet *const sheet = sheet_at(survey, table->section->copies);
		bool is_whole = true;

		for (size_t j = 0; j < report->run->test_count; j++) {
			const struct result *const result = &table->results[j];
			struct column *const column =
				column_named(sheet, result->test->name, fleet->count);

			column->figures[host] = result->summary.rate;
			if (result->test->unit != NULL)
				column->unit = result->test->unit;
			is_whole &= result_is_measured(result) || result->reference == NULL;
		}
		/* A score that lacks a test does not compare with the others. */
		column_named(sheet, SCORE_COLUMN, fleet->count)->figures[host] =
			is_whole ? table->totals.score : NAN;
	}
}

static int by_copies(const void *left, const void *right)
{
	const uint64_t first = ((const struct survey_sheet *)left)->copies;
	const uint64_t second = ((const struct survey_sheet *)right)->copies;

	return (first > second) - (first < second);
}

struct survey survey_of(const struct fleet *fleet)
{
	struct survey survey = {0};

	for (size_t host = 0; host < fleet->count; host++)
		add_host(&survey, fleet, host);
	if (survey.sheet_count > 0)
		qsort(survey.sheets, survey.sheet_count, sizeof *survey.sheets, by_copies);
	for (size_t i = 0; i < survey.sheet_count; i++) {
		for (size_t j = 0; j < survey.sheets[i].column_count; j++) {
			struct column *const column = &survey.sheets[i].columns[j];

			column->crowd = crowd_of(column->figures, fleet->count);
		}
	}
	return survey;
}

void survey_free(struct survey *survey)
{
	for (size_t i = 0; i < survey->sheet_count; i++) {
		for (size_t j = 0; j < survey->sheets[i].column_count; j++)
			free(survey->sheets[i].columns[j].figures);
		free(survey->sheets[i].columns);
	}
	free(survey->sheets);
}

bool sheet_has_host(const struct survey_sheet *sheet, size_t host)
{
	for (size_t i = 0; i < sheet->column_count; i++)
		if (!isnan(sheet->columns[i].figures[host]))
			return true;
	return false;
}

bool sheet_has_outlier(const struct survey_sheet *sheet, size_t host)
{
	for (size_t i = 0; i < sheet->column_count; i++)
		if (is_outlier(&sheet->columns[i].crowd, sheet->columns[i].figures[host]))
			return true;
	return false;
}

const char *survey_status(const struct survey *survey, const struct fleet *fleet, size_t host)
{
	if (fleet->hosts[host].failure != NULL)
		return "failed";
	for (size_t i = 0; i < survey->sheet_count; i++)
		if (sheet_has_outlier(&survey->sheets[i], host))
			return "outlier";
	return "ok";
}
