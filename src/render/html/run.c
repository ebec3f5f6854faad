#include "render/html/page.h"

#include "base/text.h"
#include "render/words.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* Takes over `figures`. There is no bar for NAN. */
static void print_row(const char *tag, const char *label, double share, char *figures, FILE *out)
{
	fputs("<div class=\"row\">", out);
	page_element(tag, label, out);
	if (isnan(share))
		fputs("<svg aria-hidden=\"true\" style=\"height:0\"></svg>", out);
	else
		fprintf(out,
			"<svg aria-hidden=\"true\"><rect class=\"bar\" y=\"5\" height=\"14\" "
			"width=\"%.2f%%\"/></svg>",
			100 * share);
	page_take("span class=\"figures\"", figures, out);
	fputs("</div>\n", out);
}

static char *result_words(const struct run *run, const struct result *result)
{
	if (!result_is_measured(result))
		return text_copy(result->series->skipped != NULL ? "skipped"
								 : "no measured results");

	char *const figure = plain_figure(result->summary.rate);
	char *words = result_is_indexed(result) ? text_format("%s %s, index %.1f", figure,
							      result->test->unit, result->index)
						: text_format("%s %s", figure, result->test->unit);

	if (result->lack == CYCLES_KNOWN) {
		join_take(&words, ", ", short_figure(result->cycles.figure));
		join_onto(&words, " ", cycles_unit(run));
	}
	free(figure);
	return words;
}

/* All copy counts share one scale. */
static double highest_index(const struct report *report)
{
	double highest = 0;

	for (size_t i = 0; i < report->table_count; i++)
		for (size_t j = 0; j < report->run->test_count; j++)
			highest = fmax(highest, report->tables[i].results[j].index);
	return highest;
}

static void print_table(const struct report *report, const struct table *table, FILE *out)
{
	const double highest = highest_index(report);
	const uint64_t copies = table->section->copies;

	page_take("h2", text_format("%" PRIu64 " %s", copies, copies_word(copies)), out);
	for (size_t i = 0; i < report->run->test_count; i++)
		print_row("span", table->results[i].test->label, table->results[i].index / highest,
			  result_words(report->run, &table->results[i]), out);
	if (table->totals.items > 0)
		print_row("b", table_is_whole(table) ? "Index score" : "Index score (partial)",
			  table->totals.score / highest,
			  text_format("%.1f, of %" PRIu64 " %s", table->totals.score,
				      table->totals.items,
				      table->totals.items == 1 ? "test" : "tests"),
			  out);
	page_notes(&table->notes, out);
	print_curve_chart(report->run, table, out);
	print_slice_charts(report->run, table, out);
}

static void print_machine(const struct run *run, FILE *out)
{
	fputs("<details><summary>The machine</summary><table>\n", out);
	for (size_t i = 0; i < run->fact_count; i++) {
		if (run->facts[i].text == NULL)
			continue;
		fputs("<tr>", out);
		page_element("th", run->facts[i].name, out);
		page_element("td", run->facts[i].text, out);
		fputs("</tr>\n", out);
	}
	fputs("</table></details>\n", out);
}

static char *subtitle_of(const struct report *report)
{
	static const char *const FACTS[] = {"host", "os", "kernel", "cpu_model"};
	const struct run *const run = report->run;
	char *words = NULL;

	for (size_t i = 0; i < COUNT_OF(FACTS); i++)
		if (run_fact(run, FACTS[i]) != NULL)
			join_onto(&words, ", ", run_fact(run, FACTS[i]));
	if (report->table_count > 0 && !report->tables[0].section->undated)
		join_take(&words, ", ",
			  date_text(report->tables[0].section->first.time_ms / 1000,
				    run->utc_offset_s, DATE_MINUTE));
	return words;
}

static void render_html(struct report *const *reports, size_t count, struct output *output)
{
	FILE *const out = output->file;

	page_begin(run_title(reports[0]->run), out);
	for (size_t i = 0; i < count; i++) {
		const struct report *const report = reports[i];

		page_element("h1", run_title(report->run), out);
		page_take("p class=\"dim\"", subtitle_of(report), out);
		if (report->run->incomplete != NULL)
			page_take(
				"p class=\"slower\"",
				text_format("This run is incomplete: %s.", report->run->incomplete),
				out);
		for (size_t j = 0; j < report->table_count; j++)
			print_table(report, &report->tables[j], out);
		print_scaling_charts(report, out);
		page_element("h2", "Notes", out);
		page_notes(&report->notes, out);
		print_machine(report->run, out);
	}
	page_end(out);
}

const struct format HTML_FORMAT = {
	.name = "html",
	.reports = render_html,
	.comparison = render_comparison_html,
	.history = render_history_html,
	.profile = render_profile_html,
	.series = render_series_html,
	.failure = render_failure_html,
};
