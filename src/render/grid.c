#include "render/grid.h"

#include "base/base.h"
#include "base/text.h"
#include "model/run/format.h"

#include <stdlib.h>
#include <string.h>

enum { GAP_COLUMNS = 2, MOST_DECIMALS = 6 };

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
	print_wrapped("* ", text, TEXT_COLUMNS, out);
}

static int decimals_for(double figure)
{
	int decimals = 0;

	for (; figure < 999.95 && decimals < MOST_DECIMALS; decimals++)
		figure *= 10;
	return decimals;
}

char *plain_figure(double figure)
{
	return text_format("%.*f", decimals_for(figure), figure);
}

bool unit_is_classic(const char *unit)
{
	return text_equal(unit, "lps") || text_equal(unit, "score") ||
	       text_equal(unit, RUN_COUNTED_UNIT);
}

char *short_figure(double figure)
{
	static const char *const SUFFIXES[] = {"", "k", "M", "G", "T"};
	size_t step = 0;

	for (; figure >= 9999.5 / (step == 0 ? 1 : 10) && step + 1 < COUNT_OF(SUFFIXES); step++)
		figure /= 1000;
	return text_format("%.*f%s", figure < 1 ? 3 : decimals_for(figure), figure, SUFFIXES[step]);
}

char *figure_with_unit(double figure, const char *unit)
{
	return unit_is_classic(unit) ? short_figure(figure)
				     : text_format("%.*f%s", decimals_for(figure), figure, unit);
}
