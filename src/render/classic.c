#include "render/classic.h"

#include "base/number.h"
#include "base/text.h"
#include "judge/index/stage.h"
#include "render/moment.h"
#include "render/scaling.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* awk prints what it is given, so text is made harmless on the way in. */
static void put_printable(struct writer *feed, const char *key, const char *text)
{
	char *const printable = text_copy(text);

	if (printable != NULL)
		text_make_printable(printable);
	writer_text(feed, key, printable);
	free(printable);
}

static void put_time(struct writer *feed, const char *key, const struct run *run, uint64_t seconds)
{
	char *const text = moment_text(seconds, run->utc_offset_s, MOMENT_CLASSIC);

	writer_text(feed, key, text);
	free(text);
}

static void feed_notes(struct writer *feed, const struct notes *notes)
{
	for (size_t i = 0; i < notes->count; i++) {
		writer_begin(feed, "note");
		put_printable(feed, "text", notes->texts[i]);
		writer_end(feed);
	}
}

static void feed_head(struct writer *feed, const struct run *run, enum detail detail)
{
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
	writer_whole(feed, "seed", run->seed);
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
		     run->origin != NULL ? result->series->stated.samples
					 : result->summary.samples);
	writer_whole(feed, "is_classic", result->test->in_index_suite);
	writer_real(feed, "rate", result->summary.rate);
	writer_real(feed, "seconds", result->summary.seconds);
	writer_real(feed, "loop_ns", result->summary.loop_ns);
	writer_real(feed, "user_ns", result->summary.user_ns);
	writer_real(feed, "system_ns", result->summary.system_ns);
	writer_real(feed, "spread", result->summary.spread);
	writer_real(feed, "steady", result->steady.rate);
	writer_real(feed, "steady_reach", 100 * (result->steady.high / result->steady.rate - 1));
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
	const uint64_t took_ms = run->timing == TIMING_COUNTED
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
	if (run->origin == NULL || took_ms > 0)
		put_time(feed, "ended", run,
			 (section->first.time_ms + took_ms) / 1000 + (run->origin == NULL));
	writer_whole(feed, "whole", section->whole);
	writer_real(feed, "load", section->first.load);
	writer_real(feed, "steal", steal_percent(section));
	writer_whole(feed, "items", table->totals.items);
	writer_real(feed, "sum", table->totals.sum);
	writer_real(feed, "average", table->totals.average);
	writer_real(feed, "score", table->totals.score);
	writer_end(feed);
	feed_notes(feed, &table->notes);
}

static void pass_on(int text, FILE *out)
{
	char block[4096];
	ssize_t size = 0;

	while ((size = read(text, block, sizeof block)) > 0)
		fwrite(block, 1, (size_t)size, out);
	if (size < 0)
		die("cannot read a temporary file: %s", strerror(errno));
	close(text);
}

void render_classic(const struct report *report, enum layout layout, enum detail detail,
		    const char *root, FILE *out)
{
	static const char *const SCRIPTS[][4] = {
		[LAYOUT_UNIXBENCH] = {RECORD_AWK, "render/classic.awk", "render/unixbench.awk",
				      NULL},
		[LAYOUT_BYTE_3_11] = {RECORD_AWK, "render/classic.awk", "render/byte311.awk", NULL},
	};
	struct writer feed = {0};

	feed_head(&feed, report->run, detail);
	for (size_t i = 0; i < report->table_count; i++)
		feed_table(&feed, report->run, &report->tables[i]);
	feed_notes(&feed, &report->notes);
	pass_on(stage_awk(root, SCRIPTS[layout], NULL, stage_input(&feed)), out);
	if (report->run->sweep)
		render_scaling(report, out);
}
