/* The layouts of a comparison, a file each. */
#ifndef KINDEX_RENDER_COMPARISON_H
#define KINDEX_RENDER_COMPARISON_H

#include "judge/compare/comparison.h"

#include <stdio.h>

void render_comparison_text(const struct comparison *comparison, FILE *out);
void render_comparison_json(const struct comparison *comparison, FILE *out);
void render_comparison_markdown(const struct comparison *comparison, FILE *out);
void render_comparison_commit(const struct comparison *comparison, FILE *out);

/* The words that the layouts share, all on the heap. */
enum {
	CELL_TEST,
	CELL_COPIES,
	CELL_BASIS,
	CELL_OLD,
	CELL_NEW,
	CELL_CHANGE,
	CELL_INTERVAL,
	CELL_VERDICT,
	CELLS
};
extern const char *const CELL_TITLES[CELLS];
char *change_cell(const struct change *change, int cell);
char *side_sentence(const struct comparison *comparison, int side);
char *verdict_sentence(const struct comparison *comparison);

/* Pictures of the changes run from minus to plus this many percent. Wider intervals are cut. */
double comparison_span(const struct comparison *comparison);

/* Where a percentage lies in such a picture, from 0 to 1. */
double place_in_span(double percent, double span);

/* The part of the text layout that draws them. */
void print_intervals(const struct comparison *comparison, FILE *out);

/* Warnings, then what differs between the machines, then notes. */
struct notes comparison_remarks(const struct comparison *comparison);

#endif
