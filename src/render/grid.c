#include "render/grid.h"

#include "base/base.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { GAP_COLUMNS = 2, NOTE_COLUMNS = 78 };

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

static void print_row(char *const *cells, const size_t *widths, size_t columns, FILE *out)
{
	/* Spaces are owed until some text follows, so that no line ends in one. */
	size_t owed = widths[0] - text_character_count(cells[0]);

	fputs(cells[0], out);
	for (size_t i = 1; i < columns; i++) {
		owed += GAP_COLUMNS + widths[i] - text_character_count(cells[i]);
		if (*cells[i] != '\0') {
			fprintf(out, "%*s%s", (int)owed, "", cells[i]);
			owed = 0;
		}
	}
	fputc('\n', out);
}

void grid_print(struct grid *grid, FILE *out)
{
	size_t *const widths = allocate(grid->columns, sizeof *widths);

	for (size_t i = 0; i < grid->cell_count; i++)
		if (widths[i % grid->columns] < text_character_count(grid->cells[i]))
			widths[i % grid->columns] = text_character_count(grid->cells[i]);
	for (size_t i = 0; i + grid->columns <= grid->cell_count; i += grid->columns)
		print_row(&grid->cells[i], widths, grid->columns, out);
	free(widths);
	free_texts(grid->cells, grid->cell_count);
}

void print_note(const char *text, FILE *out)
{
	char *const words = text_copy(text);
	char *rest = NULL;
	size_t column = 1;

	text_make_printable(words);
	fputc('*', out);
	for (const char *word = strtok_r(words, " ", &rest); word != NULL;
	     word = strtok_r(NULL, " ", &rest)) {
		if (column > 1 && column + 1 + text_character_count(word) > NOTE_COLUMNS) {
			fputs("\n ", out);
			column = 1;
		}
		fprintf(out, " %s", word);
		column += 1 + text_character_count(word);
	}
	fputc('\n', out);
	free(words);
}
