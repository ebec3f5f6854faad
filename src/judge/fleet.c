#include "judge/fleet.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

static struct column *column_named(struct fleet_sheet *sheet, const char *name, size_t host_count)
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

static struct fleet_sheet *sheet_at(struct fleet_table *table, uint64_t copies)
{
	for (size_t i = 0; i < table->sheet_count; i++)
		if (table->sheets[i].copies == copies)
			return &table->sheets[i];
	APPEND(table->sheets, table->sheet_count)->copies = copies;
	return &table->sheets[table->sheet_count - 1];
}

static void add_host(struct fleet_table *table, const struct report *report, size_t host)
{
	const struct fleet *const fleet = table->fleet;

	for (size_t i = 0; report != NULL && i < report->table_count; i++) {
		const struct table *const own = &report->tables[i];
		struct fleet_sheet *const sheet = sheet_at(table, own->section->copies);
		bool is_whole = true;

		for (size_t j = 0; j < report->run->test_count; j++) {
			const struct result *const result = &own->results[j];
			struct column *const column =
				column_named(sheet, result->test->name, fleet->count);

			column->figures[host] = result->summary.rate;
			if (result->test->unit != NULL)
				column->unit = result->test->unit;
			is_whole &= result_is_measured(result) || result->reference == NULL;
		}
		/* A score that lacks a test does not compare with the others. */
		column_named(sheet, SCORE_NAME, fleet->count)->figures[host] =
			is_whole ? own->totals.score : NAN;
		if (is_whole && !isnan(own->score_per_ghz.figure))
			column_named(sheet, SCORE_PER_GHZ_NAME, fleet->count)->figures[host] =
				own->score_per_ghz.figure;
	}
}

static int by_copies(const void *left, const void *right)
{
	const uint64_t first = ((const struct fleet_sheet *)left)->copies;
	const uint64_t second = ((const struct fleet_sheet *)right)->copies;

	return (first > second) - (first < second);
}

struct fleet_table fleet_table_of(const struct fleet *fleet, struct report *const *reports)
{
	struct fleet_table table = {.fleet = fleet};

	for (size_t host = 0; host < fleet->count; host++)
		add_host(&table, reports[host], host);
	if (table.sheet_count > 0)
		qsort(table.sheets, table.sheet_count, sizeof *table.sheets, by_copies);
	for (size_t i = 0; i < table.sheet_count; i++) {
		for (size_t j = 0; j < table.sheets[i].column_count; j++) {
			struct column *const column = &table.sheets[i].columns[j];

			column->peers = peers_of(column->figures, fleet->count);
		}
	}
	return table;
}

void fleet_table_free(struct fleet_table *table)
{
	for (size_t i = 0; i < table->sheet_count; i++) {
		for (size_t j = 0; j < table->sheets[i].column_count; j++)
			free(table->sheets[i].columns[j].figures);
		free(table->sheets[i].columns);
	}
	free(table->sheets);
}

bool sheet_has_host(const struct fleet_sheet *sheet, size_t host)
{
	for (size_t i = 0; i < sheet->column_count; i++)
		if (!isnan(sheet->columns[i].figures[host]))
			return true;
	return false;
}

bool sheet_has_outlier(const struct fleet_sheet *sheet, size_t host)
{
	for (size_t i = 0; i < sheet->column_count; i++)
		if (is_outlier(&sheet->columns[i].peers, sheet->columns[i].figures[host]))
			return true;
	return false;
}

const char *host_status(const struct fleet_table *table, size_t host)
{
	if (table->fleet->hosts[host].failure != NULL)
		return "failed";
	for (size_t i = 0; i < table->sheet_count; i++)
		if (sheet_has_outlier(&table->sheets[i], host))
			return "outlier";
	return "ok";
}
