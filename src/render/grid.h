/* Text in aligned columns: the first to the left, the others to the right. */
#ifndef KINDEX_GRID_H
#define KINDEX_GRID_H

#include "base/words.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

enum { TEXT_COLUMNS = 78 };

#define BULLET "* "

struct grid {
	size_t columns;
	bool is_tight; /* one space between columns, and not two */
	char **cells;
	size_t cell_count;
};

/* Takes over `text`, which is on the heap. Cells fill row after row. */
void grid_add(struct grid *grid, char *text);
void grid_add_blank_row(struct grid *grid);

/* Of its widest line. */
size_t grid_width(const struct grid *grid);

/* Also frees the cells. */
void grid_print(struct grid *grid, FILE *out);

/* Takes over `cells`, and prints them as a grid with the indent before each row. */
void print_cells(const char *indent, struct words cells, size_t columns, FILE *out);

/* Later lines are indented as far as the prefix. The text is made harmless to a terminal. */
void print_wrapped(const char *prefix, const char *text, size_t columns, FILE *out);
void print_note(const char *text, FILE *out);

/* Wrapped to TEXT_COLUMNS. */
void print_and_free(const char *prefix, char *text, FILE *out);

#endif
