/* A column for each report, and a block of rows for each copy count that any of them has. */
#include "render/text/text.h"

#include "base/files.h"
#include "base/text.h"
#include "render/grid.h"
#include "render/words.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

struct sheet {
	struct report *const *reports;
	size_t count;
	const struct test **tests; /* of all the runs, each name once */
	size_t test_count;
	struct words *sentences; /* of the notes on each whole run */
	bool has_other_sets;     /* of tests behind its scores */
	struct grid grid;
};

static const struct test *listed_test(const struct sheet *sheet, const char *name)
{
	for (size_t i = 0; i < sheet->test_count; i++)
		if (text_equal(sheet->tests[i]->name, name))
			return sheet->tests[i];
	return NULL;
}

static void list_tests(struct sheet *sheet)
{
	for (size_t i = 0; i < sheet->count; i++) {
		const struct report *const report = sheet->reports[i];

		for (size_t j = 0; report->table_count > 0 && j < report->run->test_count; j++) {
			const struct test *const test = report->tables[0].results[j].test;

			if (listed_test(sheet, test->name) == NULL)
				*APPEND(sheet->tests, sheet->test_count) = test;
		}
	}
}

/* The smallest copy count above `after`, or 0. */
static uint64_t next_copies(const struct sheet *sheet, uint64_t after)
{
	uint64_t next = 0;

	for (size_t i = 0; i < sheet->count; i++) {
		const struct table *const table = report_table_after(sheet->reports[i], after);

		if (table != NULL && (next == 0 || table->section->copies < next))
			next = table->section->copies;
	}
	return next;
}

static void add_figure(struct sheet *sheet, double figure)
{
	grid_add(&sheet->grid, isnan(figure) ? text_copy("-") : text_format("%.1f", figure));
}

static const char *file_of(const struct run *run)
{
	return path_last_part(run->path);
}

static const char *label_of(const struct run *run)
{
	return run->label;
}

static const char *host_of(const struct run *run)
{
	return run_fact(run, "host");
}

static const char *kernel_of(const struct run *run)
{
	return run_fact(run, "kernel");
}

static void add_heading(struct sheet *sheet, const char *title,
			const char *(*text_of)(const struct run *))
{
	bool any = false;

	for (size_t i = 0; i < sheet->count; i++)
		any |= text_of(sheet->reports[i]->run) != NULL;
	if (!any)
		return;
	grid_add(&sheet->grid, text_copy(title));
	for (size_t i = 0; i < sheet->count; i++) {
		const char *const text = text_of(sheet->reports[i]->run);

		grid_add(&sheet->grid, text_copy(text != NULL ? text : "-"));
	}
}

static void add_test_row(struct sheet *sheet, uint64_t copies, const struct test *test)
{
	grid_add(&sheet->grid,
		 text_format("  %s, %s", test->label, test->unit != NULL ? test->unit : "-"));
	for (size_t i = 0; i < sheet->count; i++) {
		const struct result *const result =
			report_result(sheet->reports[i], copies, test->name);

		if (result != NULL && !result_is_measured(result))
			grid_add(&sheet->grid, text_copy(result->series->skipped != NULL
								 ? "skipped"
								 : "no measured results"));
		else if (result != NULL && !unit_is_classic(test->unit))
			grid_add(&sheet->grid, plain_figure(result->summary.rate));
		else
			add_figure(sheet, result != NULL ? result->summary.rate : NAN);
	}
}

static void add_total_rows(struct sheet *sheet, uint64_t copies)
{
	static const char *const TITLES[] = {"  Tests indexed", "  SUM", "  AVERAGE", "  Score"};
	static const struct totals NONE = {0, NAN, NAN, NAN};

	for (size_t row = 0; row < COUNT_OF(TITLES); row++) {
		grid_add(&sheet->grid, text_copy(TITLES[row]));
		for (size_t i = 0; i < sheet->count; i++) {
			const struct table *const table = report_table(sheet->reports[i], copies);
			const struct totals *const totals = table != NULL ? &table->totals : &NONE;
			const double figures[] = {NAN, totals->sum, totals->average, totals->score};

			if (row == 0)
				grid_add(&sheet->grid, text_format("%" PRIu64, totals->items));
			else
				add_figure(sheet, figures[row]);
		}
	}
}

/* A run in which the sibling never rested takes that for quiet, and only another run can tell. */
static bool saw_quiet(const struct sheet *sheet, size_t column, uint64_t copies)
{
	const struct run *const run = sheet->reports[column]->run;
	const struct section *const own = run_section(run, copies);

	for (size_t i = 0; own != NULL && i < sheet->count; i++) {
		const struct run *const other = sheet->reports[i]->run;
		const struct section *const section = run_section(other, copies);

		if (section != NULL && section->quiet_contention > 0 &&
		    text_equal(run_fact(run, "cpu_model"), run_fact(other, "cpu_model")) &&
		    text_equal(run_fact(run, "host"), run_fact(other, "host")) &&
		    !is_quiet(own->quiet_contention, section->quiet_contention))
			return false;
	}
	return true;
}

static struct bounded score_per_ghz(const struct sheet *sheet, size_t column, uint64_t copies)
{
	const struct table *const table = report_table(sheet->reports[column], copies);

	return table != NULL && saw_quiet(sheet, column, copies) ? table->score_per_ghz
								 : (struct bounded){NAN, NAN, NAN};
}

/* Gives whether any run has such a score. */
static bool add_rows_per_ghz(struct sheet *sheet, uint64_t copies)
{
	bool any = false;

	for (size_t i = 0; i < sheet->count; i++)
		any |= !isnan(score_per_ghz(sheet, i, copies).figure);
	if (!any)
		return false;
	grid_add(&sheet->grid, text_copy("  Score per GHz"));
	for (size_t i = 0; i < sheet->count; i++)
		add_figure(sheet, score_per_ghz(sheet, i, copies).figure);
	grid_add(&sheet->grid, text_copy("    95% interval"));
	for (size_t i = 0; i < sheet->count; i++) {
		const struct bounded score = score_per_ghz(sheet, i, copies);

		grid_add(&sheet->grid,
			 !isnan(score.low)
				 ? text_format("%.1f..%.1f", score.low, score.high)
				 : text_copy(saw_quiet(sheet, i, copies) ? "-" : "never quiet"));
	}
	return true;
}

static void add_common_score(struct sheet *sheet, uint64_t copies, bool has_per_ghz,
			     struct error *error)
{
	struct totals *const totals = allocate(sheet->count, sizeof *totals);
	uint64_t shared = 0;
	bool differ = false;

	if (reports_common_totals(sheet->reports, sheet->count, copies, false, totals, error)) {
		for (size_t i = 0; i < sheet->count; i++) {
			const struct table *const table = report_table(sheet->reports[i], copies);

			differ |= table != NULL && table->totals.items != totals[i].items;
			shared = totals[i].items > 0 ? totals[i].items : shared;
		}
	}
	if (differ) {
		grid_add(&sheet->grid, text_format("  Over the %" PRIu64 " shared %s", shared,
						   shared == 1 ? "test" : "tests"));
		for (size_t i = 0; i < sheet->count; i++)
			add_figure(sheet, totals[i].items > 0 ? totals[i].score : NAN);
	}
	if (differ && has_per_ghz &&
	    reports_common_totals(sheet->reports, sheet->count, copies, true, totals, error)) {
		grid_add(&sheet->grid, text_copy("    per GHz"));
		for (size_t i = 0; i < sheet->count; i++)
			add_figure(sheet, totals[i].items > 0 && saw_quiet(sheet, i, copies)
						  ? totals[i].score
						  : NAN);
	}
	sheet->has_other_sets |= differ;
	free(totals);
}

static void add_block(struct sheet *sheet, uint64_t copies, struct error *error)
{
	grid_add_blank_row(&sheet->grid);
	grid_add(&sheet->grid, text_format("%" PRIu64 " %s", copies, copies_word(copies)));
	for (size_t i = 0; i < sheet->count; i++)
		grid_add(&sheet->grid, text_copy(""));
	for (size_t i = 0; i < sheet->test_count; i++)
		add_test_row(sheet, copies, sheet->tests[i]);
	add_total_rows(sheet, copies);
	add_common_score(sheet, copies, add_rows_per_ghz(sheet, copies), error);
}

static bool all_have_note(const struct sheet *sheet, const char *text)
{
	for (size_t i = 0; i < sheet->count; i++)
		if (!words_have(&sheet->sentences[i], text))
			return false;
	return true;
}

static void print_notes_of(const struct sheet *sheet, size_t column, FILE *out)
{
	const struct report *const report = sheet->reports[column];
	const struct words *const own = &sheet->sentences[column];
	const struct run *const run = report->run;

	for (size_t i = 0; i < run->test_count; i++) {
		const struct test *const first = listed_test(sheet, run->tests[i].name);

		if (first != NULL && first->version != run->tests[i].version)
			print_and_free(BULLET,
				       text_format("%s: %s has another workload version, so its "
						   "figures do not compare.",
						   file_of(run), first->name),
				       out);
	}
	for (size_t i = 0; i < report->table_count; i++) {
		struct words sentences = notes_words(&report->tables[i].notes);

		for (size_t j = 0; j < sentences.count; j++)
			print_and_free(BULLET,
				       text_format("%s, -c %" PRIu64 ": %s", file_of(run),
						   report->tables[i].section->copies,
						   sentences.list[j]),
				       out);
		words_free(&sentences);
	}
	for (size_t i = 0; i < own->count; i++)
		if (!all_have_note(sheet, own->list[i]))
			print_and_free(BULLET, text_format("%s: %s", file_of(run), own->list[i]),
				       out);
}

/* Each run's own, and then those that all have. */
static void print_notes(struct sheet *sheet, FILE *out)
{
	struct words *const sentences = sheet->sentences =
		allocate(sheet->count, sizeof *sentences);

	for (size_t i = 0; i < sheet->count; i++)
		sentences[i] = notes_words(&sheet->reports[i]->notes);
	for (size_t i = 0; i < sheet->count; i++)
		print_notes_of(sheet, i, out);
	for (size_t i = 0; i < sentences[0].count; i++)
		if (all_have_note(sheet, sentences[0].list[i]))
			print_note(sentences[0].list[i], out);
	for (size_t i = 0; i < sheet->count; i++)
		words_free(&sentences[i]);
	free(sentences);
}

static bool can_share_table(const struct run *first, const struct run *second, struct error *error)
{
	const struct mismatch mismatch = kinds_mismatch(&first->kind, &second->kind);

	return kinds_compare(&first->kind, &second->kind) ||
	       FAIL(error, "%s and %s do not go in one table (report %s and %s apart)",
		    mismatch.special, mismatch.usual, first->path, second->path);
}

void render_side_by_side(struct report *const *reports, size_t count, struct output *output)
{
	FILE *const out = output->file;
	struct sheet sheet = {.reports = reports, .count = count, .grid = {.columns = count + 1}};

	for (size_t i = 1; i < count; i++)
		if (!can_share_table(reports[0]->run, reports[i]->run, &output->error))
			return;
	list_tests(&sheet);
	add_heading(&sheet, "Run", file_of);
	add_heading(&sheet, "Label", label_of);
	add_heading(&sheet, "Host", host_of);
	add_heading(&sheet, "Kernel", kernel_of);
	for (uint64_t copies = next_copies(&sheet, 0); copies > 0;
	     copies = next_copies(&sheet, copies))
		add_block(&sheet, copies, &output->error);
	grid_print(&sheet.grid, out);
	fputc('\n', out);
	if (sheet.has_other_sets)
		print_warning(BULLET,
			      WARNING_LEAD
			      "These scores are over different sets of tests, and do not compare. "
			      "Use the score over the shared tests.",
			      output);
	print_notes(&sheet, out);
	free(sheet.tests);
}
