#include "render/html/page.h"

#include "render/words.h"

#include <math.h>
#include <stdlib.h>

/* About what fits under a chart, and how many kernels get a line in it. */
enum { LABEL_LETTERS = 46, SHORTEST_LABEL = 6, MOST_DIVIDERS = 40 };

static void print_kernels_under(const struct chart *chart, const struct timeline *host)
{
	double free_from = -1;

	for (size_t era = 0; era < host->era_count; era++) {
		const double first = (double)host->eras[era].first;
		const double runs = (double)host->eras[era].end - first;
		const double room =
			fmax(runs, 2.0 * SHORTEST_LABEL / LABEL_LETTERS * (double)host->run_count);

		if (era > 0 && host->era_count <= MOST_DIVIDERS)
			chart_divider(chart, first + 0.5, "guide", NULL);
		if (first + runs / 2 - room / 2 < free_from && era > 0)
			continue;

		char *const kernel = kernel_words(host, era);

		chart_tick(chart, first + 0.5 + runs / 2,
			   text_format("%.*s",
				       (int)(LABEL_LETTERS * room / (double)host->run_count),
				       kernel));
		free_from = first + runs / 2 + room / 2;
		free(kernel);
	}
}

static void print_trace(const struct timeline *host, const struct track *track,
			const struct trace *trace, FILE *out)
{
	const struct levels *const levels = &trace->levels;
	char *const name = track_words(host, track);
	struct axis y = axis_empty(false);

	for (size_t i = 0; i < trace->count; i++)
		axis_hold(&y, exp(trace->logarithms[i]));

	struct chart chart =
		chart_begin(text_format("%s, %s", name, trace_unit(host, track, trace)),
			    (struct axis){0.5, (double)host->run_count + 0.5, false}, y, out);

	print_kernels_under(&chart, host);
	chart_path(&chart, "dots");
	for (size_t i = 0; i < trace->count; i += (trace->count - 1) / CHART_MOST_MARKS + 1)
		chart_dot(&chart, (double)trace->runs[i] + 1, exp(trace->logarithms[i]));
	chart_path_end(&chart);
	for (size_t level = 0; level < levels->count; level++) {
		const struct span runs = level_span(trace, level);
		const double from = (double)runs.first + 0.5;

		chart_path(&chart, "level");
		chart_point(&chart, from, exp(levels->items[level].mean));
		chart_point(&chart, (double)runs.end + 0.5, exp(levels->items[level].mean));
		chart_path_end(&chart);
		if (level > 0)
			chart_divider(&chart, from, "step",
				      step_words(track, (struct step){trace, level}));
	}
	chart_end(&chart);
	free(name);
}

static void print_kernels(const struct timeline *host, FILE *out)
{
	fputs("<details><summary>Kernels</summary><table><tr><th>kernel</th><th>runs</th><th>from</"
	      "th></tr>\n",
	      out);
	for (size_t era = 0; era < host->era_count; era++) {
		fputs("<tr>", out);
		page_take("td", kernel_words(host, era), out);
		page_take("td",
			  text_format("%zu to %zu", host->eras[era].first + 1, host->eras[era].end),
			  out);
		page_take("td", date_words(&host->runs[host->eras[era].first]), out);
		fputs("</tr>\n", out);
	}
	fputs("</table></details>\n", out);
}

static void print_host(const struct timeline *host, FILE *out)
{
	const struct words findings = history_findings(host);

	page_take("h2", host_sentence(host), out);
	for (size_t i = 0; i < findings.count; i++)
		page_take("p", findings.list[i], out);
	free(findings.list);
	fputs("<div class=\"charts\">\n", out);
	for (size_t i = 0; i < host->track_count; i++)
		for (int kind = 0; kind < SHOWN_TRACES; kind++)
			if (host->tracks[i].traces[kind].count > 0)
				print_trace(host, &host->tracks[i], &host->tracks[i].traces[kind],
					    out);
	fputs("</div>\n", out);
	print_kernels(host, out);
}

void render_history_html(const struct history *history, struct output *output)
{
	FILE *const out = output->file;

	page_begin("History", out);
	page_element("h1", "History", out);
	page_element(
		"p class=\"dim\"",
		"A dot is a run, and a dashed line a new kernel. Where a level changed, a "
		"solid line gives the step in the test's own figure, also on a chart of cycles.",
		out);
	for (size_t i = 0; i < history->host_count; i++)
		print_host(&history->hosts[i], out);
	for (size_t i = 0; i < history->left_out.count; i++)
		page_take("p class=\"dim\"", text_format("Left out: %s", history->left_out.list[i]),
			  out);
	page_end(out);
}
