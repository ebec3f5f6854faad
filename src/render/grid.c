#include "render/grid.h"

#include "base/base.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

void grid_add(struct grid *grid, char *text)
{
	text_make_printable(text);
	*APPEND(grid->cells, grid->cell_count) = text;
}

void grid_add_blank_row(struct grid *grid)
{
	for (size_t i = 0; i < grid->columns; i++)
		grid_add(grid, text_copy(""));
}

/* On the heap. Each but the first holds the gap before its column. */
static size_t *column_widths(const struct grid *grid)
{
	size_t *const widths = allocate(grid->columns, sizeof *widths);

	for (size_t i = 0; i < grid->cell_count; i++) {
		const size_t column = i % grid->columns;
		const size_t gap = column == 0 ? 0 : grid->is_tight ? 1 : 2;

		if (widths[column] < gap + text_character_count(grid->cells[i]))
			widths[column] = gap + text_character_count(grid->cells[i]);
	}
	return widths;
}

size_t grid_width(const struct grid *grid)
{
	size_t *const widths = column_widths(grid);
	size_t width = 0;

	for (size_t i = 0; i < grid->columns; i++)
		width += widths[i];
	free(widths);
	return width;
}

static void print_row(char *const *cells, const size_t *widths, size_t columns, FILE *out)
{
	/* Spaces are owed until some text follows, so that no line ends in one. */
	size_t owed = widths[0] - text_character_count(cells[0]);

	fputs(cells[0], out);
	for (size_t i = 1; i < columns; i++) {
		owed += widths[i] - text_character_count(cells[i]);
		if (*cells[i] != '\0') {
			fprintf(out, "%*s%s", (int)owed, "", cells[i]);
			owed = 0;
		}
	}
	fputc('\n', out);
}

void grid_print(struct grid *grid, FILE *out)
{
	size_t *const widths = column_widths(grid);

	for (size_t i = 0; i < grid->cell_count && i + grid->columns <= grid->cell_count;
	     i += grid->columns)
		print_row(&grid->cells[i], widths, grid->columns, out);
	free(widths);
	free_texts(grid->cells, grid->cell_count);
}

void print_cells(const char *indent, struct words cells, size_t columns, FILE *out)
{
	struct grid grid = {.columns = columns};

	for (size_t i = 0; i < cells.count; i++)
		grid_add(&grid, text_format("%s%s", i % columns == 0 ? indent : "", cells.list[i]));
	grid_print(&grid, out);
	words_free(&cells);
}

void print_wrapped(const char *prefix, const char *text, size_t columns, FILE *out)
{
	char *const words = text_copy(text);
	const size_t margin = strlen(prefix);
	size_t column = margin;
	char *rest = NULL;

	text_make_printable(words);
	fputs(prefix, out);
	for (const char *word = strtok_r(words, " ", &rest); word != NULL;
	     word = strtok_r(NULL, " ", &rest)) {
		const bool fits = column + 1 + text_character_count(word) <= columns;

		if (column > margin)
			column = fits ? column + (size_t)fprintf(out, " ") : columns;
		/* A word that is longer than a line is broken too. */
		for (; *word != '\0'; word += text_character_bytes(word), column++) {
			if (column >= columns) {
				fprintf(out, "\n%*s", (int)margin, "");
				column = margin;
			}
			fwrite(word, 1, text_character_bytes(word), out);
		}
	}
	fputc('\n', out);
	free(words);
}

void print_note(const char *text, FILE *out)
{
	print_wrapped(BULLET, text, TEXT_COLUMNS, out);
}

void print_and_free(const char *prefix, char *text, FILE *out)
{
	print_wrapped(prefix, text, TEXT_COLUMNS, out);
	free(text);
}
