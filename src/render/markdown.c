#include "render/words.h"

#include "base/text.h"
#include "render/format.h"
#include "render/glance.h"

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

static void render_comparison_markdown(const struct comparison *comparison, struct output *output)
{
	FILE *const out = output->file;
	const struct words remarks = comparison_remarks(comparison);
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
	free(remarks.list);
	glance_free(&glance);
}

const struct format MARKDOWN_FORMAT = {
	.name = "markdown",
	.comparison = render_comparison_markdown,
};
