/* For a commit message: 72 columns of ASCII. Lines are indented, so git takes none for a comment.
 */
#include "render/words.h"

#include "base/text.h"
#include "judge/compare/comparison.h"
#include "render/format.h"
#include "render/glance.h"
#include "render/grid.h"
#include "render/series.h"
#include "render/where.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { COMMIT_COLUMNS = 72, NAME_COLUMNS = 8, TABLE_ROWS = 7, MOST_ROWS = 10, MOST_WARNINGS = 2 };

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
	/* The heading names what was counted. */
	if (metric_is_count(change->basis)) {
		free(cells[CELL_BASIS]);
		cells[CELL_BASIS] = text_copy("count");
	}
	if (unit_is_classic(change->unit) && strlen(change->test) <= NAME_COLUMNS)
		return;
	print_ascii("  ", text_format("%s (%s)", change->test, change->unit), out);
	cells[CELL_TEST][0] = '\0';
	for (int side = OLD; side < SIDES; side++) {
		free(cells[CELL_OLD + side]);
		cells[CELL_OLD + side] = isnan(change->estimate.figures[side])
						 ? text_copy("-")
						 : short_figure(change->estimate.figures[side]);
	}
}

static char *unit_words(const struct comparison *comparison)
{
	for (size_t i = 0; i < comparison->change_count; i++)
		if (!unit_is_classic(comparison->changes[i].unit))
			return text_copy("these units (less time is better)");
	return is_count(&comparison->kind)
		       ? text_format("%s a loop (fewer is better)", kind_unit(&comparison->kind))
		       : text_copy("loops per second (higher is better)");
}

static void print_where(const struct comparison *comparison, FILE *out)
{
	enum { FUNCTIONS = 3 };
	struct glance glance = glance_at(comparison, 0, DETAIL_USUAL);
	const struct words growths = growth_sentences(comparison, DETAIL_USUAL);

	glance_put_losses_first(&glance);
	for (size_t i = 0; i < glance.count && i < MOST_ROWS; i++) {
		char *const functions =
			is_explained(glance.rows[i])
				? leading_functions(&glance.rows[i]->explanation, FUNCTIONS)
				: NULL;

		if (functions != NULL)
			print_ascii("  ", text_format("In %s: %s", glance.rows[i]->test, functions),
				    out);
		free(functions);
	}
	for (size_t i = 0; i < growths.count; i++)
		print_ascii("  Within the margin: ", growths.list[i], out);
	free(growths.list);
	glance_free(&glance);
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

static void print_setting(const struct comparison *comparison, FILE *out)
{
	const struct run *const old = comparison->sides[OLD].runs[0];
	const struct run *const new = comparison->sides[NEW].runs[0];

	print_where(comparison, out);
	print_ascii("  ", verdict_sentence(comparison), out);
	for (int side = OLD; side < SIDES; side++)
		print_ascii("  ", side_sentence(comparison, side), out);
	print_ascii("  CPU: ", set_fact(&comparison->sides[OLD], "cpu_model"), out);
	if (old->command != NULL)
		print_ascii("  Command: ", text_copy(old->command), out);
	if (new->command != NULL && !comparison->pairing->is_paired &&
	    !((comparison->guests || comparison->pairing->varies_boots) &&
	      text_equal(old->command, new->command)))
		print_ascii("  Command: ", text_copy(new->command), out);
}

static void print_whole(const struct comparison *comparison, enum detail detail, FILE *out)
{
	const struct words remarks = comparison_remarks(comparison, detail);
	char *const units = unit_words(comparison);

	fprintf(out, "Measured with kindex " KINDEX_VERSION ", in %s:\n\n", units);
	free(units);
	print_table(comparison, out);
	fputc('\n', out);
	print_setting(comparison, out);
	for (size_t i = 0; i < remarks.count; i++)
		print_ascii("  * ", remarks.list[i], out);
	free(remarks.list);
}

static void print_short_rows(const struct glance *glance, FILE *out)
{
	struct grid grid = {.columns = 5};

	for (size_t i = 0; i < glance->count && i < MOST_ROWS; i++) {
		const struct change *const change = glance->rows[i];
		char *const name = row_name(change);

		grid_add(&grid, text_format("  %s", name));
		grid_add(&grid, change_cell(change, CELL_OLD));
		grid_add(&grid, change_cell(change, CELL_NEW));
		grid_add(&grid, change_words(change));
		grid_add(&grid, change_cell(change, CELL_VERDICT));
		free(name);
	}
	grid_print(&grid, out);
}

static char *count_words(const struct glance *glance)
{
	static const enum verdict ORDER[] = {VERDICT_SLOWER, VERDICT_FASTER, VERDICT_SAME,
					     VERDICT_INCONCLUSIVE};
	char *words = NULL;

	for (size_t kind = 0; kind < COUNT_OF(ORDER); kind++) {
		size_t count = glance->rest_counts[ORDER[kind]];

		for (size_t i = MOST_ROWS; i < glance->count; i++)
			count += glance->rows[i]->verdict == ORDER[kind];

		char *const item = text_format("%zu %s", count, verdict_name(ORDER[kind]));

		if (count > 0)
			join_onto(&words, ", ", item);
		free(item);
	}
	return words != NULL ? words : text_copy("none");
}

static void print_in_short(const struct comparison *comparison, const struct glance *glance,
			   FILE *out)
{
	struct words warnings = notes_words(&comparison->warnings);
	char *const direction = direction_sentence(glance);

	print_ascii("",
		    text_format("Measured with kindex " KINDEX_VERSION "%s%s",
				glance->count > 0 ? ", old and new. " : ".",
				glance->count > 0 ? direction : ""),
		    out);
	fputc('\n', out);
	print_short_rows(glance, out);
	print_ascii(glance->count > 0 ? "  Other rows: " : "  Rows: ", count_words(glance), out);
	fputc('\n', out);
	print_setting(comparison, out);
	for (size_t i = 0;
	     i < warnings.count && (i < MOST_WARNINGS || comparison_is_spoiled(comparison)); i++)
		print_ascii("  * Warning: ", text_copy(warnings.list[i]), out);
	if (warnings.count > MOST_WARNINGS && !comparison_is_spoiled(comparison))
		fprintf(out, "  * There are %zu warnings in all; -v shows them.\n", warnings.count);
	if (comparison->option_count > 0)
		print_ascii("  * ", options_sentence(comparison, DETAIL_USUAL), out);
	words_free(&warnings);
	free(direction);
}

static void render_comparison_commit(const struct comparison *comparison, struct output *output)
{
	struct glance glance = glance_at(comparison, TABLE_ROWS, output->detail);

	if (!glance.is_whole && glance.count > MOST_ROWS)
		glance_put_losses_first(&glance);
	if (glance.is_whole)
		print_whole(comparison, output->detail, output->file);
	else
		print_in_short(comparison, &glance, output->file);
	glance_free(&glance);
}

/* The commits that moved nothing are only counted. Those that did have no id, which changes when
 * a series is applied. */
static void render_cover_letter(const struct patch_series *series, struct output *output)
{
	struct series_rows rows = series_rows_of(series, output->detail);
	FILE *const out = output->file;
	size_t unmoved = 0;

	print_ascii("", text_format("Measured with kindex " KINDEX_VERSION ": %s.", rows.title),
		    out);
	fputc('\n', out);
	for (size_t i = 0; i < rows.count; i++) {
		const struct series_row *const row = &rows.rows[i];

		if (i + 1 < rows.count && row->findings.count == 0) {
			unmoved++;
			continue;
		}
		if (i + 1 < rows.count) {
			print_ascii("  ",
				    text_format("[%zu/%zu] %s", i + 1,
						series->count - series->first_row, row->subject),
				    out);
		} else {
			if (unmoved > 0)
				fprintf(out, "  %zu of the %zu commits moved no test.\n", unmoved,
					series->count - series->first_row);
			fprintf(out, "\n  In all: %s\n", row->verdict);
		}
		for (size_t j = 0; j < row->findings.count; j++)
			print_ascii("      ", text_copy(row->findings.list[j]), out);
	}
	for (size_t i = 0; i < rows.remarks.count; i++)
		print_ascii("  * ", text_copy(rows.remarks.list[i]), out);
	series_rows_free(&rows);
}

const struct format COMMIT_FORMAT = {
	.name = "commit",
	.comparison = render_comparison_commit,
	.series = render_cover_letter,
};

const struct format COVER_FORMAT = {.name = "cover", .series = render_cover_letter};
