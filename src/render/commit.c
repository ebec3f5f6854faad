/* For a commit message: 72 columns of ASCII. Lines are indented, so git takes none for a comment.
 */
#include "render/words.h"

#include "base/number.h"
#include "base/text.h"
#include "judge/compare/comparison.h"
#include "render/coverage.h"
#include "render/finding.h"
#include "render/format.h"
#include "render/glance.h"
#include "render/grid.h"
#include "render/series.h"
#include "render/where.h"

#include <stdlib.h>
#include <string.h>

enum { COMMIT_COLUMNS = 72, TABLE_ROWS = 7, MOST_ROWS = 10, MOST_OPTIONS = 4 };

/* The kernel's own files are the same on every machine, and say what a switch: side set. */
static bool is_local_path(const char *word)
{
	return *word == '/' && !text_starts_with(word, "/sys/") &&
	       !text_starts_with(word, "/proc/") && !text_starts_with(word, "/dev/");
}

/* Leaves the last part of each absolute path. */
static void drop_local_folders(char *text)
{
	static const char AROUND_PATHS[] = " :=,'\"(";

	for (char *word = text; *word != '\0'; word += strspn(word, AROUND_PATHS)) {
		size_t length = strcspn(word, AROUND_PATHS);
		size_t name = is_local_path(word) ? length - 1 : 0;

		while (name > 0 && word[name - 1] != '/')
			name--;
		memmove(word, word + name, strlen(word + name) + 1);
		length -= name;
		word += length;
	}
}

/* Takes over `text`. */
static void print_ascii(const char *prefix, char *text, FILE *out)
{
	drop_local_folders(text);
	for (char *letter = text; *letter != '\0'; letter++)
		if ((unsigned char)*letter > '~')
			*letter = '?';
	print_wrapped(prefix, text, COMMIT_COLUMNS, out);
	free(text);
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
		if (is_explained(glance.rows[i]) && glance.rows[i]->scaling.rate.is_known)
			print_ascii("    ", model_sentence(glance.rows[i]), out);
	}
	for (size_t i = 0; i < growths.count; i++)
		print_ascii("  Within the margin: ", growths.list[i], out);
	free(growths.list);
	glance_free(&glance);
}

static void print_setting(const struct comparison *comparison, FILE *out)
{
	const struct run *const old = comparison->sides[OLD].runs[0];
	const struct run *const new = comparison->sides[NEW].runs[0];
	char *const coverage = coverage_sentence(&comparison->coverage, DETAIL_USUAL);

	print_where(comparison, out);
	if (coverage != NULL)
		print_ascii("  ", coverage, out);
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

static struct grid table_without(const struct glance *glance, size_t count, int dropped)
{
	struct grid grid = {.columns = (size_t)(CELLS - dropped), .is_tight = true};

	for (size_t row = 0; row <= count; row++) {
		for (int cell = 0; cell < CELLS; cell++) {
			if (cell >= CELL_BASIS && cell < CELL_BASIS + dropped)
				continue;

			char *text = text_copy(cell == CELL_TEST ? "  " : "");

			join_take(&text, "",
				  row == 0 ? text_copy(CELL_TITLES[cell])
					   : change_cell(glance->rows[row - 1], cell));
			grid_add(&grid, text);
		}
	}
	return grid;
}

/* A row is one line. Where that is too wide, the basis goes, and then the old and new figures. */
static void print_rows(const struct glance *glance, size_t count, FILE *out)
{
	struct grid grid = table_without(glance, count, 0);

	for (int dropped = 1;
	     dropped <= CELL_CHANGE - CELL_BASIS && grid_width(&grid) > COMMIT_COLUMNS; dropped++) {
		free_texts(grid.cells, grid.cell_count);
		grid = table_without(glance, count, dropped);
	}
	grid_print(&grid, out);
}

static void print_other_metrics(const struct glance *glance, size_t count, FILE *out)
{
	char *words = NULL;

	for (size_t i = 0; i < count; i++) {
		char *const others = other_changes(glance->rows[i]);

		if (others != NULL && glance->rows[i]->verdict != VERDICT_SAME) {
			join_take(&words, "; ", row_name(glance->rows[i]));
			join_onto(&words, " ", others);
		}
		free(others);
	}
	if (words != NULL)
		print_ascii("  Also: ", words, out);
}

static char *unit_words(const struct comparison *comparison)
{
	for (size_t i = 0; i < comparison->change_count; i++)
		if (!unit_is_classic(comparison->changes[i].unit))
			return text_copy("these units (less time is better)");
	return is_count(&comparison->kind) ? text_format("%s a loop (fewer is better)",
							 kind_has_one_mode(&comparison->kind)
								 ? kind_unit(&comparison->kind)
								 : "counts")
					   : text_copy("loops per second (higher is better)");
}

static void print_other_rows(const struct glance *glance, size_t shown, FILE *out)
{
	char *words = NULL;

	for (int verdict = VERDICT_SLOWER; verdict >= VERDICT_SAME; verdict--) {
		size_t count = glance->rest_counts[verdict];

		for (size_t i = shown; i < glance->count; i++)
			count += glance->rows[i]->verdict == (enum verdict)verdict;
		if (count > 0)
			join_take(
				&words, ", ",
				text_format("%zu %s", count, verdict_name((enum verdict)verdict)));
	}
	if (words != NULL)
		print_ascii(shown > 0 ? "  Other rows: " : "  Rows: ", words, out);
}

/* What is said of one row after another stands once, unless it is a defect. */
static void print_warnings(const struct notes *warnings, FILE *out)
{
	for (size_t i = 0; i < warnings->count; i++) {
		const struct note *const warning = &warnings->items[i];

		if (warning->copies == 0 || NOTE_TABLE[warning->kind].defect != DEFECT_NONE ||
		    !notes_have_kind(&(struct notes){warnings->items, i}, warning->kind))
			print_ascii("  * " WARNING_LEAD, note_words(warning), out);
	}
}

static void render_comparison_commit(const struct comparison *comparison, struct output *output)
{
	struct glance glance = glance_at(comparison, TABLE_ROWS, output->detail);
	const size_t shown =
		glance.is_whole ? glance.count : (size_t)least(glance.count, MOST_ROWS);
	char *const units = unit_words(comparison);
	FILE *const out = output->file;

	if (shown < glance.count)
		glance_put_losses_first(&glance);
	fprintf(out, "Measured with kindex " KINDEX_VERSION ", in %s:\n\n", units);
	free(units);
	if (shown > 0)
		print_rows(&glance, shown, out);
	print_other_rows(&glance, shown, out);
	fputc('\n', out);
	print_other_metrics(&glance, shown, out);
	print_setting(comparison, out);
	print_warnings(&comparison->warnings, out);
	if (comparison->option_count > MOST_OPTIONS && output->detail != DETAIL_FULL)
		fprintf(out, "  * The configurations differ in %zu options.\n",
			comparison->option_count);
	else if (comparison->option_count > 0)
		print_ascii("  * ", options_sentence(comparison, output->detail), out);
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

		if (i + 1 < rows.count && row->is_plain) {
			unmoved++;
			continue;
		}
		if (i + 1 < rows.count) {
			print_ascii("  ",
				    text_format("[%zu/%zu] %s%s", i + 1,
						series->count - series->first_row, row->subject,
						cost_verdict(row->cost) == VERDICT_UNTESTED
							? " (untested)"
							: ""),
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
