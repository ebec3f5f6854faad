#include "render/html/page.h"

#include "base/text.h"
#include "render/coverage.h"
#include "render/glance.h"
#include "render/words.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static double percent_across(double change, double span)
{
	return 100 * place_in_span(change, span);
}

static void print_plot(const struct change *change, double span, FILE *out)
{
	const double margin = percent_across(-change->margin_percent, span);
	const struct bounded shown = shown_change(change);

	fprintf(out,
		"<svg class=\"%s\" aria-hidden=\"true\"><rect class=\"band\" x=\"%.2f%%\" "
		"width=\"%.2f%%\" y=\"-2\" height=\"28\"/>"
		"<line class=\"zero\" x1=\"50%%\" x2=\"50%%\" y1=\"-2\" y2=\"26\"/>",
		verdict_name(change->verdict), margin, 100 - 2 * margin);
	if (!isnan(shown.low))
		fprintf(out,
			"<line class=\"reach\" x1=\"%.2f%%\" x2=\"%.2f%%\" y1=\"12\" y2=\"12\"/>",
			percent_across(shown.low, span), percent_across(shown.high, span));
	if (shown.low < -span)
		fputs("<text class=\"cut\" x=\"-8\" y=\"17\">&#8249;</text>", out);
	if (fmax(shown.high, shown.figure) > span)
		fputs("<text class=\"cut\" x=\"100%\" dx=\"5\" y=\"17\">&#8250;</text>", out);
	if (change->estimate.known)
		fprintf(out, "<circle cx=\"%.2f%%\" cy=\"12\" r=\"4\"/>",
			percent_across(shown.figure, span));
	fputs("</svg>", out);
}

static void print_change(const struct change *change, double span, FILE *out)
{
	const bool by_rate = change->basis == change_own_metric(change);
	char *const others = other_changes(change);
	char *const words = change_words(change);
	char *cells[CELLS];

	for (int cell = 0; cell < CELLS; cell++)
		cells[cell] = change_cell(change, cell);
	fputs("<div class=\"row\"><span>", out);
	page_take("b", text_format("%s -c %s", cells[CELL_TEST], cells[CELL_COPIES]), out);
	page_take("span class=\"dim\"",
		  text_format("%s to %s%s%s%s%s", cells[CELL_OLD], cells[CELL_NEW],
			      by_rate ? "" : " by ", by_rate ? "" : cells[CELL_BASIS],
			      others != NULL ? "; " : "", others != NULL ? others : ""),
		  out);
	free(others);
	fputs("</span>", out);
	print_plot(change, span, out);
	fputs("<span class=\"figures\">", out);
	page_take("span", text_format("%s (%s)", words, cells[CELL_INTERVAL]), out);
	free(words);
	fprintf(out, "<b class=\"%s\">%s</b></span></div>\n", cells[CELL_VERDICT],
		cells[CELL_VERDICT]);
	for (int cell = 0; cell < CELLS; cell++)
		free(cells[cell]);
}

static void print_rows(const struct glance *glance, FILE *out)
{
	const double span = glance_span(glance);
	const size_t costs = glance_costs(glance);
	const bool is_mixed = costs > 0 && costs < glance->count;

	page_take("p class=\"dim\"", direction_sentence(glance), out);
	fprintf(out,
		"<p class=\"dim\">A line is the 95%% interval of the change, and the grey "
		"band is the margin.</p>\n"
		"<div class=\"row\"><span></span><svg aria-hidden=\"true\"><text "
		"y=\"16\">-%.0f%%%s</text>"
		"<text x=\"50%%\" y=\"16\" text-anchor=\"middle\">0</text>"
		"<text x=\"100%%\" y=\"16\" "
		"text-anchor=\"end\">%s+%.0f%%</text></svg><span></span></div>\n",
		span,
		is_mixed    ? ""
		: costs > 0 ? ", better"
			    : ", worse",
		is_mixed    ? ""
		: costs > 0 ? "worse, "
			    : "better, ",
		span);
	for (size_t i = 0; i < glance->count; i++)
		print_change(glance->rows[i], span, out);
}

static void print_changes(const struct comparison *comparison, enum detail detail, FILE *out)
{
	struct glance glance = glance_at(comparison, SCREEN_ROWS, detail);
	struct glance whole = glance_at(comparison, SCREEN_ROWS, DETAIL_FULL);

	page_element("h2", "Changes", out);
	if (glance.count > 0)
		print_rows(&glance, out);
	for (size_t i = 0; i < glance.rest.count; i++)
		page_element("p class=\"dim\"", glance.rest.list[i], out);
	if (whole.count > glance.count) {
		fputs("<details><summary>Every row</summary>\n", out);
		print_rows(&whole, out);
		fputs("</details>\n", out);
	}
	glance_free(&glance);
	glance_free(&whole);
}

struct figures {
	double *items;
	size_t count;
};

static struct figures samples_of(const struct run_set *side, const struct change *change)
{
	struct figures figures = {0};

	for (size_t i = 0; i < side->count; i++) {
		const struct series *const series =
			measured_series(side->runs[i], change->test, change->copies);

		for (size_t j = 0; series != NULL && j < series->sample_count; j++)
			*APPEND(figures.items, figures.count) =
				test_figure(run_test(side->runs[i], change->test), change->copies,
					    sample_speed(series, j));
	}
	return figures;
}

/* Each side's samples lie from left to right in the order in which they were taken. */
static void print_distributions(const struct comparison *comparison, const struct change *change,
				FILE *out)
{
	const struct figures sides[SIDES] = {samples_of(&comparison->sides[OLD], change),
					     samples_of(&comparison->sides[NEW], change)};
	struct axis y = axis_empty(false);

	for (int side = OLD; side < SIDES; side++) {
		axis_hold(&y, change->estimates[change_own_metric(change)].figures[side]);
		for (size_t i = 0; i < sides[side].count; i++)
			axis_hold(&y, sides[side].items[i]);
	}

	struct chart chart = chart_begin(
		text_format("%s -c %" PRIu64 ", %s", change->test, change->copies, change->unit),
		(struct axis){0, SIDES, false}, y, out);

	for (int side = OLD; side < SIDES; side++) {
		chart_tick(&chart, side + 0.5,
			   text_format("%s: %zu", side_name(side), sides[side].count));
		chart_path(&chart, side == OLD ? "dots" : "crosses");
		for (size_t i = 0; i < sides[side].count;
		     i += sides[side].count / CHART_MOST_MARKS + 1)
			(side == OLD ? chart_dot : chart_cross)(
				&chart,
				side + 0.15 + 0.7 * ((double)i + 0.5) / (double)sides[side].count,
				sides[side].items[i]);
		chart_path_end(&chart);
		chart_path(&chart, "level");
		chart_point(&chart, side + 0.1,
			    change->estimates[change_own_metric(change)].figures[side]);
		chart_point(&chart, side + 0.9,
			    change->estimates[change_own_metric(change)].figures[side]);
		chart_path_end(&chart);
		free(sides[side].items);
	}
	chart_end(&chart);
}

static void print_latencies(const struct comparison *comparison, FILE *out)
{
	bool has_any = false;

	for (size_t i = 0; i < comparison->change_count; i++) {
		const struct change *const change = &comparison->changes[i];

		if (change_own_metric(change) != METRIC_P50)
			continue;
		fputs(has_any ? "" : "<h2>Latency</h2>\n<div class=\"charts\">\n", out);
		has_any = true;
		print_latency_chart(comparison->sides, SIDES, change->test, change->copies, out);
	}
	fputs(has_any ? "</div>\n" : "", out);
}

static void print_differences(const struct comparison *comparison, FILE *out)
{
	page_element("h2", "What differs between the machines", out);
	if (comparison->difference_count == 0) {
		page_element("p", "Nothing that the runs record.", out);
		return;
	}
	fputs("<table class=\"facts\"><tr><th></th><th>old</th><th>new</th></tr>\n", out);
	for (size_t i = 0; i < comparison->difference_count; i++) {
		fputs("<tr>", out);
		page_element("th", comparison->differences[i].name, out);
		for (int side = OLD; side < SIDES; side++)
			page_element("td", comparison->differences[i].values[side], out);
		fputs("</tr>\n", out);
	}
	fputs("</table>\n", out);
}

void render_comparison_html(const struct comparison *comparison, struct output *output)
{
	FILE *const out = output->file;
	char *const heading = text_format("h1 class=\"%s\"", verdict_name(comparison->verdict));
	char *const coverage = coverage_sentence(&comparison->coverage, output->detail);
	char *title = text_copy(verdict_name(comparison->verdict));

	join_take(&title, ": ", side_title(comparison, NEW));
	join_take(&title, " against ", side_title(comparison, OLD));
	page_begin(title, out);
	free(title);
	page_take(heading, verdict_sentence(comparison), out);
	for (int side = OLD; side < SIDES; side++)
		page_take("p", side_sentence(comparison, side), out);
	page_warnings(notes_words(&comparison->warnings), out);
	if (coverage != NULL)
		page_take("p", coverage, out);
	print_changes(comparison, output->detail, out);
	print_explanations(comparison, output->detail, out);
	print_latencies(comparison, out);
	fputs("<h2>Samples</h2>\n<p class=\"dim\">Each side's samples in their order, and a line "
	      "at its classic figure.</p>\n<div class=\"charts\">\n",
	      out);
	for (size_t i = 0; i < comparison->change_count; i++)
		if (!text_equal(comparison->changes[i].test, INDEX_ROW) &&
		    comparison->changes[i].estimate.known)
			print_distributions(comparison, &comparison->changes[i], out);
	fputs("</div>\n", out);
	print_differences(comparison, out);
	if (comparison->option_count > 0)
		page_take("p", options_sentence(comparison, output->detail), out);
	page_notes(&comparison->notes, out);
	page_end(out);
	free(heading);
}
