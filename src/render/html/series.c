#include "render/html/page.h"

#include "render/series.h"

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
		fputs("</td></tr>\n", out);
	}
	fputs("</table>\n", out);
	if (series->total != NULL)
		print_explanations(series->total, output->detail, out);
	page_list(rows.remarks, out);
	rows.remarks = (struct words){0};
	page_end(out);
	series_rows_free(&rows);
}
