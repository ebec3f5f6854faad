/* A table of hosts, with outliers and failures marked. */
#include "render/text/text.h"

#include "base/text.h"
#include "judge/fleet.h"
#include "render/grid.h"
#include "render/words.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* The mark goes in front, so that digits stay in line. */
static void add_figure(struct grid *grid, double figure, bool marked)
{
	char *const digits = isnan(figure) ? text_copy("-") : short_figure(figure);

	grid_add(grid, text_format("%s%s", marked ? "!" : "", digits));
	free(digits);
}

static void add_host(struct grid *grid, const struct fleet_sheet *sheet, const struct fleet *fleet,
		     size_t host)
{
	grid_add(grid, text_copy(fleet->hosts[host].name));
	for (size_t i = 0; i < sheet->column_count; i++) {
		const struct column *const column = &sheet->columns[i];

		add_figure(grid, column->figures[host],
			   is_outlier(&column->peers, column->figures[host]));
	}
	grid_add(grid, text_copy(fleet->hosts[host].failure != NULL ? "FAILED"
				 : sheet_has_outlier(sheet, host)   ? "outlier"
								    : ""));
}

static char *title_of(const struct column *column)
{
	return column->unit == NULL || unit_is_classic(column->unit)
		       ? text_copy(column->name)
		       : text_format("%s(%s)", column->name, column->unit);
}

static void print_sheet(const struct fleet_sheet *sheet, const struct fleet *fleet, bool is_first,
			FILE *out)
{
	struct grid grid = {.columns = sheet->column_count + 2};

	grid_add(&grid, text_format("%" PRIu64 " %s", sheet->copies, copies_word(sheet->copies)));
	for (size_t i = 0; i < sheet->column_count; i++)
		grid_add(&grid, title_of(&sheet->columns[i]));
	grid_add(&grid, text_copy(""));
	for (size_t host = 0; host < fleet->count; host++)
		if (sheet_has_host(sheet, host) || (is_first && fleet->hosts[host].failure != NULL))
			add_host(&grid, sheet, fleet, host);
	grid_add(&grid, text_copy("(median)"));
	for (size_t i = 0; i < sheet->column_count; i++)
		add_figure(&grid, exp(sheet->columns[i].peers.median), false);
	grid_add(&grid, text_copy(""));
	grid_print(&grid, out);
	fputc('\n', out);
}

void render_fleet_text(const struct fleet_table *table, struct output *output)
{
	FILE *const out = output->file;
	const struct fleet *const fleet = table->fleet;

	for (size_t i = 0; i < table->sheet_count; i++)
		print_sheet(&table->sheets[i], fleet, i == 0, out);
	for (size_t i = 0; i < fleet->count; i++)
		if (fleet->hosts[i].failure != NULL)
			print_and_free(BULLET,
				       text_format("FAILED: %s: %s", fleet->hosts[i].name,
						   fleet->hosts[i].failure),
				       out);
	if (table->sheet_count > 0)
		print_and_free(
			BULLET,
			text_format("Rates are loops a second; ! marks one that stands apart "
				    "from the other "
				    "hosts'. The run files are in %s",
				    fleet->folder),
			out);
}
