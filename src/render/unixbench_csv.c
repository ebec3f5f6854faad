#include "render/format.h"

#include "render/words.h"

#include <inttypes.h>

static void render_unixbench_csv(struct report *const *reports, size_t count, struct output *output)
{
	FILE *const out = output->file;

	const struct report *const report = reports[count - 1];

	fputs("Concurrency", out);
	for (size_t j = 0; report->table_count > 0 && j < report->run->test_count; j++) {
		fputc(',', out);
		print_csv_text(report->tables[0].results[j].test->label, out);
	}
	fputc('\n', out);
	for (size_t i = 0; i < report->table_count; i++) {
		const struct table *const table = &report->tables[i];

		fprintf(out, "%" PRIu64, table->section->copies);
		for (size_t j = 0; j < report->run->test_count; j++) {
			fputc(',', out);
			if (result_is_measured(&table->results[j]))
				fprintf(out, "%.*f",
					unit_is_cost(table->results[j].test->unit) ? 6 : 1,
					table->results[j].summary.rate);
		}
		fputc('\n', out);
	}
}

const struct format UNIXBENCH_CSV_FORMAT = {
	.reports = render_unixbench_csv,
};
