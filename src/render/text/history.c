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
static char *heights(const struct timeline *host, const struct track *track)
{
	static const char MARKS[] = "_.-~^";
	struct moments columns[PLOT_COLUMNS] = {{0}};
	char *const plot = blank_plot(host);
	double low = INFINITY;
	double high = -INFINITY;

	for (size_t i = 0; i < track->count; i++) {
		moments_add(&columns[column_of(host, track->runs[i])], track->logarithms[i]);
		low = fmin(low, track->logarithms[i]);
		high = fmax(high, track->logarithms[i]);
	}

	const double range = fmax(fmax(high - low, 6 * track->levels.spread), 1e-3);

	for (size_t i = 0; i < plot_width(host); i++)
		if (columns[i].count > 0)
			plot[i] =
				MARKS[lround(((columns[i].mean - (low + high) / 2) / range + 0.5) *
					     (sizeof MARKS - 2))];
	for (size_t level = 1; level < track->levels.count; level++)
		plot[column_of(host, step_run(track, level))] = '|';
	return plot;
}

static void print_plots(const struct timeline *host, FILE *out)
{
	struct grid grid = {.columns = 4};

	grid_add(&grid, text_copy("kernel"));
	grid_add(&grid, kernel_ruler(host));
	grid_add(&grid, text_copy("last"));
	grid_add(&grid, text_copy("spread"));
	for (const struct track *track = host->tracks; track < host->tracks + host->track_count;
	     track++) {
		grid_add(&grid, track_words(host, track));
		grid_add(&grid, heights(host, track));
		grid_add(&grid, figure_with_unit(exp(track->logarithms[track->count - 1]),
						 track->what->unit));
		grid_add(&grid, isnan(track->levels.spread)
					? text_copy("-")
					: text_format("%.1f%%", 100 * track->levels.spread));
	}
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
			const double figure = era_figure(&host->tracks[i], &host->eras[era]);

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
	size_t steps = 0;

	print_and_free("", host_sentence(host), out);
	fputc('\n', out);
	print_plots(host, out);
	for (size_t i = 0; i < host->track_count; i += TRACKS_ABREAST)
		print_kernels(host, i, (size_t)least(i + TRACKS_ABREAST, host->track_count), out);
	fputc('\n', out);
	for (size_t i = 0; i < host->track_count; i++)
		for (size_t level = 1; level < host->tracks[i].levels.count; level++, steps++)
			print_and_free("Step: ", step_sentence(host, &host->tracks[i], level), out);
	if (steps == 0)
		fprintf(out, "%s\n", no_step_sentence(host));
}

void render_history_text(const struct history *history, struct output *output)
{
	FILE *const out = output->file;

	for (size_t i = 0; i < history->host_count; i++) {
		print_host(&history->hosts[i], out);
		fputc('\n', out);
	}
	print_note("Figures run from low to high as _.-~^, and | marks where a level changed. A "
		   "positive change is better.",
		   out);
	for (size_t i = 0; i < history->left_out.count; i++)
		print_and_free(BULLET, text_format("Left out: %s", history->left_out.list[i]), out);
}
