/* Feeds a report to the awk programs that lay out the two classic texts. */
#include "render/text/text.h"

#include "base/files.h"
#include "base/filter.h"
#include "base/number.h"
#include "base/text.h"
#include "render/closing.h"
#include "render/grid.h"
#include "render/words.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* awk prints what it is given, so text is made harmless on the way in. */
static void put_printable(struct writer *feed, const char *key, const char *text)
{
	char *const printable = text_printable_copy(text);

	writer_text(feed, key, text != NULL ? printable : NULL);
	free(printable);
}

static void put_time(struct writer *feed, const char *key, const struct run *run, uint64_t seconds)
{
	char *const text = date_text(seconds, run->utc_offset_s, DATE_CLASSIC);

	writer_text(feed, key, text);
	free(text);
}

/* These read much the same in every run, or the closing lines have their gist. */
static bool is_routine(const struct report *report, const struct note *note)
{
	static const double USUAL_SHARED_PERCENT = 10;
	const bool is_of_baseline = note->kind == NOTE_BASELINE ||
				    note->kind == NOTE_DESCRIBED_BASELINE ||
				    note->kind == NOTE_BASELINE_DERIVED;

	return (is_of_baseline && text_equal(report->baseline->name, DEFAULT_BASELINE)) ||
	       note->kind == NOTE_PARTIAL_SCORE || note->kind == NOTE_NEARLY_FULL_SCORE ||
	       note->kind == NOTE_NO_CYCLES_COPIES ||
	       (note->kind == NOTE_SHARED_CPU && note->figures[0] < USUAL_SHARED_PERCENT) ||
	       (note->kind == NOTE_SHARED_SCORE &&
		text_equal(report->baseline->name, DEFAULT_BASELINE));
}

/* Programs look for the line of a failure among the notes. */
static bool is_warning(const struct note *note)
{
	return is_doubt(note->kind) && note->kind != NOTE_FAILED;
}

static void feed_note(struct writer *feed, const char *type, struct note note)
{
	struct words sentence = notes_words(&(struct notes){&note, 1});

	writer_begin(feed, type);
	put_printable(feed, "text", sentence.list[0]);
	writer_end(feed);
	words_free(&sentence);
}

static void feed_warnings(struct writer *feed, const struct notes *notes)
{
	struct note failed = {.kind = NOTE_SOME_FAILED};

	for (size_t i = 0; i < notes->count; i++)
		if (notes->items[i].kind == NOTE_FAILED)
			note_list_test(&failed, notes->items[i].subject, 0);
	if (failed.test_count > 0)
		feed_note(feed, "warning", failed);
	free(failed.tests);
	for (size_t i = 0; i < notes->count; i++)
		if (is_warning(&notes->items[i]))
			feed_note(feed, "warning", notes->items[i]);
}

static void feed_notes(struct writer *feed, const struct report *report, const struct notes *notes,
		       bool with_routine)
{
	for (const struct note *note = notes->items;
	     note != NULL && note < notes->items + notes->count; note++)
		if (!is_warning(note) && (with_routine || !is_routine(report, note)))
			feed_note(feed, "note", *note);
}

static void feed_head(struct writer *feed, const struct run *run, const struct output *output)
{
	const enum detail detail = output->detail;

	for (size_t i = 0; i < run->fact_count; i++) {
		writer_begin(feed, "machine");
		put_printable(feed, "name", run->facts[i].name);
		put_printable(feed, "text", run->facts[i].text);
		writer_end(feed);
	}
	writer_begin(feed, "report");
	writer_text(feed, "kindex", run->kindex);
	writer_text(feed, "detail",
		    detail == DETAIL_BRIEF  ? "brief"
		    : detail == DETAIL_FULL ? "full"
					    : "usual");
	if (output->has_colour) {
		writer_text(feed, "warning_colour", WARNING_COLOUR);
		writer_text(feed, "usual_colour", USUAL_COLOUR);
	}
	writer_whole(feed, "seed", run->seed);
	writer_whole(feed, "is_count", is_count(&run->kind));
	writer_text(feed, "cycles_unit", cycles_unit(run));
	put_printable(feed, "zone", run->zone);
	put_printable(feed, "label", run->label);
	put_printable(feed, "imported", run->origin != NULL ? origin_tool(run->origin) : NULL);
	writer_end(feed);
}

static void feed_result(struct writer *feed, const struct run *run, const struct result *result)
{
	writer_begin(feed, "result");
	writer_text(feed, "test", result->test->name);
	put_printable(feed, "unit", result->test->unit);
	writer_whole(feed, "samples",
		     run->kind.has_samples ? result->summary.samples
					   : result->series->stated.samples);
	writer_whole(feed, "is_classic", result->test->in_index_suite);
	writer_real(feed, "rate", result->summary.rate);
	writer_real(feed, "seconds", result->summary.seconds);
	writer_real(feed, "loop_ns", result->summary.loop_ns);
	writer_real(feed, "user_ns", result->summary.user_ns);
	writer_real(feed, "system_ns", result->summary.system_ns);
	writer_real(feed, "spread", result->summary.spread);
	writer_real(feed, "steady", result->steady.figure);
	writer_real(feed, "steady_reach", 100 * (result->steady.high / result->steady.figure - 1));
	writer_real(feed, "cycles", result->cycles.figure);
	writer_real(feed, "cycles_reach", 100 * (result->cycles.figure / result->cycles.low - 1));
	writer_real(feed, "stalls", 100 * result->stall_share);
	if (result_is_indexed(result)) {
		writer_real(feed, "baseline", result->reference->rate);
		writer_real(feed, "index", result->index);
	}
	put_printable(feed, "text", result->test->label);
	writer_end(feed);
}

static void feed_table(struct writer *feed, const struct run *run, const struct table *table)
{
	const struct section *const section = table->section;
	const uint64_t took_ms = is_count(&run->kind)
					 ? section->last.time_ms - least(section->first.time_ms,
									 section->last.time_ms)
					 : (section->last.at_ns - section->first.at_ns) / NS_PER_MS;

	for (size_t i = 0; i < run->test_count; i++)
		if (table->results[i].series->skipped == NULL)
			feed_result(feed, run, &table->results[i]);
	writer_begin(feed, "table");
	writer_whole(feed, "copies", section->copies);
	/* The end is rounded up: LKP divides by the difference. */
	if (!section->undated)
		put_time(feed, "began", run, section->first.time_ms / 1000);
	if (run->kind.has_samples || took_ms > 0)
		put_time(feed, "ended", run,
			 (section->first.time_ms + took_ms) / 1000 + (run->kind.has_samples));
	writer_whole(feed, "whole", table_is_whole(table));
	writer_real(feed, "load", section->first.load);
	writer_real(feed, "steal", steal_percent(section));
	writer_whole(feed, "items", table->totals.items);
	writer_real(feed, "sum", table->totals.sum);
	writer_real(feed, "average", table->totals.average);
	writer_real(feed, "score", table->totals.score);
	writer_end(feed);
}

/* The table that ends the report of `-c sweep`. */
static void print_scaling(const struct report *report, FILE *out)
{
	struct grid grid = {.columns = report->table_count + 1};

	if (report->table_count == 0)
		return;
	grid_add(&grid, text_copy("Scaling efficiency"));
	for (size_t i = 0; i < report->table_count; i++)
		grid_add(&grid, text_format("-c %" PRIu64, report->tables[i].section->copies));
	for (size_t test = 0; test < report->run->test_count; test++) {
		grid_add(&grid, text_copy(report->tables[0].results[test].test->name));
		for (size_t i = 0; i < report->table_count; i++) {
			const double efficiency = report->tables[i].results[test].efficiency;

			grid_add(&grid, isnan(efficiency)
						? text_copy("-")
						: text_format("%.0f%%", 100 * efficiency));
		}
	}
	fputc('\n', out);
	grid_print(&grid, out);
	print_note("At 100%, each copy is as fast as one copy alone.", out);
}

static void print_classic(const struct report *report, const char *layout, bool has_closing,
			  struct output *output)
{
	const char *const scripts[] = {RECORD_AWK, "render/text/classic.awk", layout, NULL};
	struct writer feed = {0};

	const bool with_routine = !has_closing || output->detail == DETAIL_FULL;

	feed_head(&feed, report->run, output);
	feed_warnings(&feed, &report->notes);
	for (size_t i = 0; i < report->table_count; i++) {
		feed_warnings(&feed, &report->tables[i].notes);
		feed_table(&feed, report->run, &report->tables[i]);
		feed_notes(&feed, report, &report->tables[i].notes, with_routine);
	}
	feed_notes(&feed, report, &report->notes, with_routine);
	writer_simple(&feed, "end", NULL, NULL);

	const int text = filter_awk(scripts, NULL, writer_to_scratch_file(&feed, &output->error),
				    &output->error);

	if (text < 0)
		return;
	if (!copy_to_stream(text, output->file))
		error_set(&output->error, "cannot read a temporary file: %s", strerror(errno));
	close(text);
	if (report->run->sweep)
		print_scaling(report, output->file);
	if (has_closing)
		print_closing(report, output);
}

static void render_unixbench(struct report *const *reports, size_t count, struct output *output)
{
	if (count > 1)
		render_side_by_side(reports, count, output);
	else
		print_classic(reports[0], "render/text/unixbench.awk",
			      reports[0]->run->kind.has_samples, output);
}

static void render_byte(struct report *const *reports, size_t count, struct output *output)
{
	for (size_t i = 0; i < count && !error_is_set(&output->error); i++)
		print_classic(reports[i], "render/text/byte311.awk", false, output);
}

const struct format TEXT_FORMAT = {
	.name = "text",
	.reports = render_unixbench,
	.comparison = render_comparison_text,
	.history = render_history_text,
	.fleet = render_fleet_text,
	.profile = render_profile_text,
	.series = render_series_text,
};

const struct format BYTE_FORMAT = {.name = "3.11", .reports = render_byte};
