#include "render/html/page.h"

#include "base/files.h"
#include "base/text.h"
#include "render/closing.h"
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

/* Those that are warnings, or else the others. A warning of one copy count says which. */
static void add_notes(struct words *sentences, const struct notes *notes, bool are_warnings,
		      const struct table *among_several)
{
	for (size_t i = 0; i < notes->count; i++) {
		char *sentence = NULL;

		if (is_doubt(notes->items[i].kind) != are_warnings)
			continue;
		if (among_several != NULL)
			sentence =
				text_format("With %" PRIu64 " %s:", among_several->section->copies,
					    copies_word(among_several->section->copies));
		join_take(&sentence, " ", note_words(&notes->items[i]));
		words_take_once(sentences, sentence);
	}
}

static void print_plain_notes(const struct notes *notes, FILE *out)
{
	struct words sentences = {0};

	add_notes(&sentences, notes, false, NULL);
	page_list(sentences, out);
}

/* Takes over `caption`. */
static void print_score(double score, char *caption, FILE *out)
{
	fprintf(out, "<div><b>%.1f</b>", score);
	page_take("span class=\"dim\"", caption, out);
	fputs("</div>\n", out);
}

static void print_scores(const struct report *report, FILE *out)
{
	fputs("<div class=\"scores\">\n", out);
	for (const struct table *table = report->tables;
	     table < report->tables + report->table_count; table++) {
		const uint64_t copies = table->section->copies;

		if (!isnan(table->score_per_ghz.figure))
			print_score(table->score_per_ghz.figure, text_copy("score per GHz"), out);
		if (table->totals.items > 0)
			print_score(table->totals.score,
				    text_format("score with %" PRIu64 " %s", copies,
						copies_word(copies)),
				    out);
	}
	fputs("</div>\n", out);
}

static void print_sentence(const char *tag, const char *lead, const char *sentence, FILE *out)
{
	if (sentence != NULL)
		page_take(tag, text_format("%s: %s", lead, sentence), out);
}

static void print_summary(const struct report *report, FILE *out)
{
	struct closing closing = closing_of(report);
	struct words warnings = {0};

	print_scores(report, out);
	if (report->run->kind.has_samples)
		print_sentence(closing.is_trust_low ? "p class=\"warning\"" : "p", "Trust",
			       closing.trust, out);
	add_notes(&warnings, &report->notes, true, NULL);
	for (size_t i = 0; i < report->table_count; i++)
		add_notes(&warnings, &report->tables[i].notes, true,
			  report->table_count > 1 ? &report->tables[i] : NULL);
	page_warnings(warnings, out);
	print_sentence("p class=\"dim\"", "Score per GHz", closing.per_ghz, out);
	if (report->run->kind.has_samples)
		print_sentence("p class=\"dim\"", "Score", closing.score, out);
	print_sentence("p class=\"dim\"", "Nearest", closing.nearest, out);
	closing_free(&closing);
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
	print_plain_notes(&table->notes, out);
	print_curve_chart(report->run, table, out);
	print_slice_charts(report->run, table, out);
}

static void print_machine(const struct run *run, FILE *out)
{
	fputs("<details><summary>The machine</summary><table class=\"facts\">\n", out);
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

/* The kernel and the host, after the label if there is one. */
static char *title_of(const struct run *run)
{
	char *title = text_copy(run->label);

	if (run_fact(run, "kernel") == NULL)
		return title != NULL ? title : text_copy(run_title(run));
	join_take(&title, ": ",
		  text_format("%s %s", run_fact_or(run, "os", "Kernel"), run_fact(run, "kernel")));
	if (run_fact(run, "host") != NULL)
		join_onto(&title, " on ", run_fact(run, "host"));
	return title;
}

static char *subtitle_of(const struct report *report)
{
	const struct run *const run = report->run;
	char *words = text_copy(path_last_part(run->path));

	if (run_fact(run, "cpu_model") != NULL)
		join_onto(&words, ", ", run_fact(run, "cpu_model"));
	if (report->table_count > 0 && !report->tables[0].section->undated)
		join_take(&words, ", ",
			  date_text(report->tables[0].section->first.time_ms / 1000,
				    run->utc_offset_s, DATE_MINUTE));
	return words;
}

static void render_html(struct report *const *reports, size_t count, struct output *output)
{
	FILE *const out = output->file;
	char *const title = title_of(reports[0]->run);

	page_begin(title, out);
	free(title);
	for (size_t i = 0; i < count; i++) {
		const struct report *const report = reports[i];

		page_take("h1", title_of(report->run), out);
		page_take("p class=\"dim\"", subtitle_of(report), out);
		print_summary(report, out);
		for (size_t j = 0; j < report->table_count; j++)
			print_table(report, &report->tables[j], out);
		print_scaling_charts(report, out);
		page_element("h2", "Notes", out);
		print_plain_notes(&report->notes, out);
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
