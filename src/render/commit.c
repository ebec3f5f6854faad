/* For a commit message: 72 columns of ASCII. Lines are indented, so git takes none for a comment.
 */
#include "render/words.h"

#include "judge/compare/comparison.h"
#include "render/format.h"
#include "render/grid.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { COMMIT_COLUMNS = 72, NAME_COLUMNS = 8 };

/* Takes over `text`. */
static void print_ascii(const char *prefix, char *text, FILE *out)
{
	for (char *letter = text; *letter != '\0'; letter++)
		if ((unsigned char)*letter > '~')
			*letter = '?';
	print_wrapped(prefix, text, COMMIT_COLUMNS, out);
	free(text);
}

static void print_row(char *const cells[CELLS], FILE *out)
{
	fprintf(out, "  %-8s %3s %-6s %6s %6s %6s %13s %s\n", cells[CELL_TEST], cells[CELL_COPIES],
		cells[CELL_BASIS], cells[CELL_OLD], cells[CELL_NEW], cells[CELL_CHANGE],
		cells[CELL_INTERVAL], cells[CELL_VERDICT]);
	for (int cell = 0; cell < CELLS; cell++)
		free(cells[cell]);
}

/* A long name or a unit gets a line of its own, above the figures. */
static void make_room(const struct change *change, char *cells[CELLS], FILE *out)
{
	if (unit_is_classic(change->unit) && strlen(change->test) <= NAME_COLUMNS)
		return;
	print_ascii("  ", text_format("%s (%s)", change->test, change->unit), out);
	cells[CELL_TEST][0] = '\0';
	for (int side = OLD; side < SIDES; side++) {
		free(cells[CELL_OLD + side]);
		cells[CELL_OLD + side] = isnan(change->estimate.rates[side])
						 ? text_copy("-")
						 : short_figure(change->estimate.rates[side]);
	}
}

static char *unit_words(const struct comparison *comparison)
{
	for (size_t i = 0; i < comparison->change_count; i++)
		if (!unit_is_classic(comparison->changes[i].unit))
			return text_copy("these units (a plus is better)");
	return is_count(&comparison->kind)
		       ? text_format("%s a loop (fewer is better)", comparison->kind.unit)
		       : text_copy("loops per second (higher is better)");
}

static void print_table(const struct comparison *comparison, FILE *out)
{
	char *cells[CELLS];

	for (int cell = 0; cell < CELLS; cell++)
		cells[cell] = text_copy(CELL_TITLES[cell]);
	print_row(cells, out);
	for (size_t i = 0; i < comparison->change_count; i++) {
		for (int cell = 0; cell < CELLS; cell++)
			cells[cell] = change_cell(&comparison->changes[i], cell);
		make_room(&comparison->changes[i], cells, out);
		print_row(cells, out);

		char *const others = other_changes(&comparison->changes[i]);

		if (others != NULL)
			print_ascii("               ", others, out);
	}
}

static void render_comparison_commit(const struct comparison *comparison, struct output *output)
{
	FILE *const out = output->file;
	const struct words remarks = comparison_remarks(comparison);
	char *const units = unit_words(comparison);

	fprintf(out, "Measured with kindex " KINDEX_VERSION ", in %s:\n\n", units);
	free(units);
	print_table(comparison, out);
	fputc('\n', out);
	print_ascii("  ", verdict_sentence(comparison), out);
	for (int side = OLD; side < SIDES; side++)
		print_ascii("  ", side_sentence(comparison, side), out);
	print_ascii("  CPU: ", set_fact(&comparison->sides[OLD], "cpu_model"), out);
	for (int side = OLD; side < (comparison->pairing->is_paired ? NEW : SIDES); side++)
		if (comparison->sides[side].runs[0]->command != NULL)
			print_ascii("  Command: ",
				    text_copy(comparison->sides[side].runs[0]->command), out);
	for (size_t i = 0; i < remarks.count; i++)
		print_ascii("  * ", remarks.list[i], out);
	free(remarks.list);
}

const struct format COMMIT_FORMAT = {
	.name = "commit",
	.comparison = render_comparison_commit,
};
