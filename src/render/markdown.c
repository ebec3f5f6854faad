#include "render/words.h"

#include "base/text.h"
#include "render/finding.h"
#include "render/format.h"
#include "render/glance.h"
#include "render/series.h"
#include "render/where.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Takes over `text`. Nothing in it becomes markup, a link or a mention. */
static void print_literally(const char *before, char *text, const char *after, FILE *out)
{
	text_make_printable(text);
	fputs(before, out);
	for (const char *letter = text; *letter != '\0'; letter++)
		fprintf(out, "%s%c", strchr("\\`*_[]<>|&~#!$@", *letter) != NULL ? "\\" : "",
			*letter);
	fputs(after, out);
	free(text);
}

static void print_rows(const struct glance *glance, FILE *out)
{
	print_literally("", direction_sentence(glance), "\n\n", out);
	for (int cell = 0; cell < CELLS; cell++)
		fprintf(out, "| %s ", CELL_TITLES[cell]);
	fputs("|\n|---|--:|---|--:|--:|--:|--:|---|\n", out);
	for (size_t i = 0; i < glance->count; i++)
		for (int cell = 0; cell < CELLS; cell++)
			print_literally("| ",
					cell == CELL_CHANGE ? change_words(glance->rows[i])
							    : change_cell(glance->rows[i], cell),
					cell + 1 < CELLS ? " " : " |\n", out);
	fputc('\n', out);
	for (size_t i = 0; i < glance->count; i++) {
		const struct change *const change = glance->rows[i];
		char *const others = other_changes(change);

		if (others != NULL)
			print_literally("- ",
					text_format("%s -c %" PRIu64 ": %s", change->test,
						    change->copies, others),
					"\n", out);
		free(others);
	}
}

/* Takes over `items`. */
static void print_list(struct words items, FILE *out)
{
	for (size_t i = 0; i < items.count; i++)
		print_literally("- ", items.list[i], i + 1 < items.count ? "\n" : "\n\n", out);
	free(items.list);
}

static void print_explanation(const struct change *change, struct words sentences, size_t shown,
			      FILE *out)
{
	const struct words cells = function_cells(&change->explanation, shown);

	print_literally("**In ", where_title(change), "**\n\n", out);
	print_list(sentences, out);
	for (size_t i = 0; i < cells.count; i++) {
		print_literally("| ", cells.list[i], (i + 1) % FUNCTION_CELLS == 0 ? " |\n" : " ",
				out);
		if (i + 1 == FUNCTION_CELLS)
			fputs("|---|--:|--:|--:|--:|\n", out);
	}
	fputc('\n', out);
	free(cells.list);
}

static void print_where(const struct comparison *comparison, enum detail detail, FILE *out)
{
	struct glance glance = glance_at(comparison, 0, DETAIL_USUAL);
	const struct words growths = growth_sentences(comparison, detail);

	glance_put_losses_first(&glance);
	for (size_t i = 0; i < glance.count; i++) {
		if (!is_explained(glance.rows[i]))
			continue;
		fputc('\n', out);
		print_explanation(
			glance.rows[i],
			finding_sentences(comparison, glance.rows[i], detail == DETAIL_FULL),
			functions_shown(&glance, glance.rows[i], detail), out);
	}
	if (growths.count > 0)
		fputs("\n**" GROWTH_TITLE "**\n\n", out);
	print_list(growths, out);
	glance_free(&glance);
}

static void render_series_markdown(const struct patch_series *series, struct output *output)
{
	struct series_rows rows = series_rows_of(series, output->detail);
	FILE *const out = output->file;

	print_literally("**", text_copy(rows.title), "**\n\n", out);
	print_list(rows.remarks, out);
	rows.remarks = (struct words){0};
	fputs("| commit | subject | verdict | tests and functions |\n|---|---|---|---|\n", out);
	for (const struct series_row *row = rows.rows; row < rows.rows + rows.count; row++) {
		fprintf(out, "| %s ", row->id);
		print_literally("| ", text_copy(row->subject), " ", out);
		fprintf(out, "| %s | ", row->verdict);
		for (size_t i = 0; i < row->findings.count; i++)
			print_literally(i > 0 ? "<br>" : "", text_copy(row->findings.list[i]), "",
					out);
		if (row->advice != NULL)
			print_literally("<br>", text_copy(row->advice), "", out);
		fputs(" |\n", out);
	}
	series_rows_free(&rows);
}

static void render_failure_markdown(const struct words *complaints, struct output *output)
{
	fputs("**The measurement failed**\n\n", output->file);
	for (size_t i = 0; i < complaints->count; i++)
		print_literally("- ", text_copy(complaints->list[i]), "\n", output->file);
}

static void render_comparison_markdown(const struct comparison *comparison, struct output *output)
{
	FILE *const out = output->file;
	const struct words remarks = comparison_remarks(comparison, output->detail);
	struct glance glance = glance_at(comparison, SCREEN_ROWS, output->detail);

	print_literally("**", verdict_sentence(comparison), "**\n\n", out);
	if (glance.count > 0)
		print_rows(&glance, out);
	for (size_t i = 0; i < glance.rest.count; i++)
		print_literally("- ", text_copy(glance.rest.list[i]), "\n", out);
	for (int side = OLD; side < SIDES; side++)
		print_literally("- ", side_sentence(comparison, side), "\n", out);
	for (size_t i = 0; i < remarks.count; i++)
		print_literally("- ", remarks.list[i], "\n", out);
	print_where(comparison, output->detail, out);
	free(remarks.list);
	glance_free(&glance);
}

const struct format MARKDOWN_FORMAT = {
	.name = "markdown",
	.comparison = render_comparison_markdown,
	.series = render_series_markdown,
	.failure = render_failure_markdown,
};
