#include "render/text/text.h"

#include "render/grid.h"
#include "render/series.h"

#include <stdlib.h>
#include <string.h>

void render_series_text(const struct patch_series *series, struct output *output)
{
	struct series_rows rows = series_rows_of(series, output->detail);
	FILE *const out = output->file;

	print_wrapped("", rows.title, TEXT_COLUMNS, out);
	for (size_t i = 0; i < rows.remarks.count; i++)
		print_note(rows.remarks.list[i], out);
	fputc('\n', out);
	for (const struct series_row *row = rows.rows; row < rows.rows + rows.count; row++) {
		char *const prefix = text_format("%-12s  %-12s  ", row->id, row->verdict);

		if (row + 1 == rows.rows + rows.count)
			fputc('\n', out);
		print_wrapped(prefix, row->subject, SIZE_MAX, out);
		/* A path that is wrapped cannot be copied. */
		for (size_t i = 0; i < row->findings.count; i++)
			print_wrapped("    ", row->findings.list[i],
				      strchr(row->findings.list[i], '/') != NULL ? SIZE_MAX
										 : TEXT_COLUMNS,
				      out);
		if (row->advice != NULL)
			print_wrapped("    ", row->advice, SIZE_MAX, out);
		free(prefix);
	}
	series_rows_free(&rows);
}
