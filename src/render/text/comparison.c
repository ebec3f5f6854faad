#include "render/text/text.h"

#include "render/grid.h"
#include "render/words.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PLOT_COLUMNS = 45 };

static size_t column_of(double percent, double span)
{
	return (size_t)lround(place_in_span(percent, span) * (PLOT_COLUMNS - 1));
}

static void draw(char row[PLOT_COLUMNS + 1], const struct change *change, double span)
{
	memset(row, ' ', PLOT_COLUMNS);
	row[PLOT_COLUMNS] = '\0';
	row[column_of(-change->margin_percent, span)] = ':';
	row[column_of(change->margin_percent, span)] = ':';
	row[column_of(0, span)] = '|';
	if (!isnan(change_low(change))) {
		const size_t low = column_of(change_low(change), span);
		const size_t high = column_of(change_high(change), span);

		for (size_t column = low; column <= high; column++)
			row[column] = row[column] == ' ' ? '-' : '+';
		row[low] = change_low(change) < -span ? '<' : '[';
		row[high] = change_high(change) > span ? '>' : ']';
	}
	if (change->estimate.known)
		row[column_of(change_percent(change), span)] =
			change_percent(change) > span ? '>' : 'o';
}

/* The picture comes first in its line, so that programs which look for a test's row do not take it.
 */
static void print_intervals(const struct comparison *comparison, FILE *out)
{
	const double span = comparison_span(comparison);
	char row[PLOT_COLUMNS + 1];
	char worst[24];

	snprintf(worst, sizeof worst, "-%.0f%%", span);
	fprintf(out, "  %-*s0%+*.0f%%  (: is the margin)\n", PLOT_COLUMNS / 2, worst,
		PLOT_COLUMNS / 2 - 1, span);
	for (size_t i = 0; i < comparison->change_count; i++) {
		const struct change *const change = &comparison->changes[i];
		char *const others = other_changes(change);

		draw(row, change, span);
		fprintf(out, "  %s  %s -c %" PRIu64 "%s%s\n", row, change->test, change->copies,
			others != NULL ? ", " : "", others != NULL ? others : "");
		free(others);
	}
}

void render_comparison_text(const struct comparison *comparison, struct output *output)
{
	FILE *const out = output->file;
	const struct words remarks = comparison_remarks(comparison);
	struct grid grid = {.columns = CELLS};

	print_and_free("", side_sentence(comparison, OLD), out);
	print_and_free("", side_sentence(comparison, NEW), out);
	fputc('\n', out);
	for (int cell = 0; cell < CELLS; cell++)
		grid_add(&grid, text_copy(CELL_TITLES[cell]));
	for (size_t i = 0; i < comparison->change_count; i++) {
		if (i > 0 && comparison->changes[i].copies != comparison->changes[i - 1].copies)
			grid_add_blank_row(&grid);
		for (int cell = 0; cell < CELLS; cell++)
			grid_add(&grid, change_cell(&comparison->changes[i], cell));
	}
	grid_print(&grid, out);
	fputc('\n', out);
	print_intervals(comparison, out);
	fputc('\n', out);
	print_and_free("", verdict_sentence(comparison), out);
	for (size_t i = 0; i < remarks.count; i++)
		print_note(remarks.list[i], out);
	free_texts(remarks.list, remarks.count);
}
