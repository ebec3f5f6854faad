#include "render/html/page.h"

#include "base/text.h"
#include "render/series.h"
#include "render/where.h"

#include <string.h>

static void print_line(const struct diff_line *line, FILE *out)
{
	static const char *const FATES[REACHES] = {"", "ran", "not run", "not built"};
	char *cost = line->test != NULL ? count_figure(line->cost) : text_copy("");

	if (line->test != NULL)
		join_onto(&cost, " in ", line->test);
	fprintf(out, "<tr class=\"%s\">",
		line->sign == ' '   ? "dim"
		: line->sign == '+' ? "added"
				    : "removed");
	page_take("td",
		  line->sign == '-' ? text_copy("")
				    : text_format("%zu", (size_t)line->numbers[NEW]),
		  out);
	page_element(line->reach > REACH_RAN && line->is_changed ? "td class=\"untested\"" : "td",
		     FATES[line->reach], out);
	page_take("td", cost, out);

	char *text = text_format("%c", line->sign);

	/* A tab is a control character, which the page would show as ?. */
	for (const char *rest = line->text; *rest != '\0';
	     rest += strcspn(rest, "\t") + (rest[strcspn(rest, "\t")] != '\0')) {
		join_take(&text, "", text_format("%.*s", (int)strcspn(rest, "\t"), rest));
		if (rest[strcspn(rest, "\t")] != '\0')
			join_take(&text, "",
				  text_format("%*s", 8 - (int)((strlen(text) - 1) % 8), ""));
	}
	page_take("td", text, out);
	fputs("</tr>\n", out);
}

static void print_diff(const struct diff *diff, FILE *out)
{
	if (diff->count > 0)
		fputs("<h2>The diff</h2>\n<p class=\"dim\">A line's cost is its instructions in "
		      "one loop, with all that it calls, in the test of which it is the largest "
		      "part.</p>\n",
		      out);
	for (const struct diff_file *file = diff->files; file < diff->files + diff->count; file++) {
		page_element("h3", file->paths[NEW], out);
		fputs("<table class=\"diff\">\n", out);
		for (const struct diff_line *line = file->lines; line < file->lines + file->count;
		     line++) {
			if (line > file->lines && line->numbers[NEW] > line[-1].numbers[NEW] + 1)
				fputs("<tr class=\"dim\"><td>...</td></tr>\n", out);
			print_line(line, out);
		}
		fputs("</table>\n", out);
	}
}

void render_series_html(const struct patch_series *series, struct output *output)
{
	struct series_rows rows = series_rows_of(series, output->detail);
	FILE *const out = output->file;

	page_begin(series->range, out);
	page_element("h1", rows.title, out);
	fputs("<table "
	      "class=\"series\"><tr><th>commit</th><th>subject</th><th>verdict</th><th>tests and "
	      "functions</th></tr>\n",
	      out);
	for (const struct series_row *row = rows.rows; row < rows.rows + rows.count; row++) {
		fputs("<tr>", out);
		page_element("th", row->id, out);
		page_element("td", row->subject, out);
		fprintf(out, "<td><b class=\"%s\">%s</b></td><td>", row->verdict, row->verdict);
		for (size_t i = 0; i < row->findings.count; i++)
			page_element("p", row->findings.list[i], out);
		if (row->advice != NULL)
			page_element("p", row->advice, out);
		fputs("</td></tr>\n", out);
	}
	fputs("</table>\n", out);
	print_diff(&series->total.diff, out);
	if (series->total.comparison != NULL)
		print_explanations(series->total.comparison, output->detail, out);
	page_list(rows.remarks, out);
	rows.remarks = (struct words){0};
	page_end(out);
	series_rows_free(&rows);
}
