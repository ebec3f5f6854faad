#include "render/text/text.h"

#include "base/base.h"
#include "base/number.h"
#include "render/grid.h"
#include "render/words.h"
#include "stats/moments.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PLOT_COLUMNS = 40, TRACKS_ABREAST = 4, LETTERS = 26 };

static size_t plot_width(const struct timeline *host)
{
	return (size_t)least(host->run_count, PLOT_COLUMNS);
}

static size_t column_of(const struct timeline *host, size_t run)
{
	return run * plot_width(host) / (size_t)greatest(host->run_count, 1);
}

static char letter_of(size_t era)
{
	return (char)('A' + era % LETTERS);
}

static char *blank_plot(const struct timeline *host)
{
	return text_format("%*s", (int)plot_width(host), "");
}

static char *kernel_ruler(const struct timeline *host)
{
	char *const plot = memset(blank_plot(host), '.', plot_width(host));

	for (size_t era = host->era_count; era-- > 0;)
		plot[column_of(host, host->eras[era].first)] = letter_of(era);
	return plot;
}

/* The range is at least six spreads, so that mere noise stays near the middle. */
static char *heights(const struct timeline *host, const struct track *track,
		     const struct trace *trace)
{
	static const char MARKS[] = "_.-~^";
	struct moments columns[PLOT_COLUMNS] = {{0}};
	char *const plot = blank_plot(host);
	double low = INFINITY;
	double high = -INFINITY;

	for (size_t i = 0; i < trace->count; i++) {
		moments_add(&columns[column_of(host, trace->runs[i])], trace->logarithms[i]);
		low = fmin(low, trace->logarithms[i]);
		high = fmax(high, trace->logarithms[i]);
	}

	const double range = fmax(fmax(high - low, 6 * trace->levels.spread), 1e-3);

	for (size_t i = 0; i < plot_width(host); i++)
		if (columns[i].count > 0)
			plot[i] =
				MARKS[lround(((columns[i].mean - (low + high) / 2) / range + 0.5) *
					     (sizeof MARKS - 2))];
	for (size_t level = 1; level < trace->levels.count; level++)
		plot[column_of(host, level_span(trace, level).first)] = '|';
	for (size_t run = 0; run < host->run_count; run++)
		if (failed_in(&host->runs[run], track->what))
			plot[column_of(host, run)] = 'x';
	return plot;
}

static void add_plot(struct grid *grid, const struct timeline *host, const struct track *track,
		     const struct trace *trace)
{
	const double last = exp(trace->logarithms[trace->count - 1]);

	grid_add(grid, trace_words(host, track, trace));
	grid_add(grid, heights(host, track, trace));
	grid_add(grid, failed_in(&host->runs[host->run_count - 1], track->what)
			       ? text_copy("failed")
		       : trace->kind == TRACE_RATE ? figure_with_unit(last, track->what->unit)
						   : short_figure(last));
	grid_add(grid, isnan(trace->levels.spread)
			       ? text_copy("-")
			       : text_format("%.1f%%", 100 * trace->levels.spread));
}

static void print_plots(const struct timeline *host, FILE *out)
{
	struct grid grid = {.columns = 4};

	grid_add(&grid, text_copy("kernel"));
	grid_add(&grid, kernel_ruler(host));
	grid_add(&grid, text_copy("last"));
	grid_add(&grid, text_copy("spread"));
	for (const struct track *track = host->tracks; track < host->tracks + host->track_count;
	     track++)
		for (const struct trace *trace = track->traces;
		     trace < track->traces + SHOWN_TRACES; trace++)
			if (trace->count > 0)
				add_plot(&grid, host, track, trace);
	grid_print(&grid, out);
}

static void print_kernels(const struct timeline *host, size_t first, size_t end, FILE *out)
{
	struct grid grid = {.columns = 2 + end - first};

	grid_add(&grid, text_copy("kernel"));
	grid_add(&grid, text_copy("runs"));
	for (size_t i = first; i < end; i++)
		grid_add(&grid, track_words(host, &host->tracks[i]));
	for (size_t era = 0; era < host->era_count; era++) {
		char *const kernel = kernel_words(host, era);

		grid_add(&grid, text_format("%c %s", letter_of(era), kernel));
		grid_add(&grid, text_format("%zu", host->eras[era].end - host->eras[era].first));
		for (size_t i = first; i < end; i++) {
			const double figure =
				span_figure(&host->tracks[i].traces[TRACE_RATE], host->eras[era]);

			grid_add(&grid,
				 isnan(figure)
					 ? text_copy("-")
					 : figure_with_unit(figure, host->tracks[i].what->unit));
		}
		free(kernel);
	}
	fputc('\n', out);
	grid_print(&grid, out);
}

static void print_host(const struct timeline *host, FILE *out)
{
	struct words findings = history_findings(host);

	print_and_free("", host_sentence(host), out);
	fputc('\n', out);
	print_plots(host, out);
	for (size_t i = 0; i < host->track_count; i += TRACKS_ABREAST)
		print_kernels(host, i, (size_t)least(i + TRACKS_ABREAST, host->track_count), out);
	fputc('\n', out);
	for (size_t i = 0; i < findings.count; i++) {
		const size_t word = strcspn(findings.list[i], " ") + 1;
		char *const lead = text_format("%.*s", (int)word, findings.list[i]);

		print_wrapped(lead, findings.list[i] + word, TEXT_COLUMNS, out);
		free(lead);
	}
	words_free(&findings);
}

void render_history_text(const struct history *history, struct output *output)
{
	FILE *const out = output->file;

	for (size_t i = 0; i < history->host_count; i++) {
		print_host(&history->hosts[i], out);
		fputc('\n', out);
	}
	print_note("Figures run from low to high as _.-~^, and | marks where a level changed. A "
		   "step in cycles is given as the change of the test's own figure.",
		   out);
	for (size_t i = 0; i < history->left_out.count; i++)
		print_and_free(BULLET, text_format("Left out: %s", history->left_out.list[i]), out);
}
