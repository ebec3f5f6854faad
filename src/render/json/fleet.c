#include "render/json/json.h"

#include "judge/fleet.h"

static void put_results(struct json *json, const struct fleet_sheet *sheet, size_t host)
{
	for (size_t i = 0; i < sheet->column_count && sheet_has_host(sheet, host); i++) {
		const struct column *const column = &sheet->columns[i];

		json_open(json, NULL, '{');
		json_text(json, "test", column->name);
		json_whole(json, "copies", sheet->copies);
		json_real(json, "rate", column->figures[host]);
		json_truth(json, "outlier", is_outlier(&column->peers, column->figures[host]));
		json_close(json, '}');
	}
}

void render_fleet_json(const struct fleet_table *table, struct output *output)
{
	const struct fleet *const fleet = table->fleet;
	struct json json = {.out = output->file};

	json_open(&json, NULL, '{');
	json_text(&json, "folder", fleet->folder);
	json_open(&json, "hosts", '[');
	for (size_t host = 0; host < fleet->count; host++) {
		json_open(&json, NULL, '{');
		json_text(&json, "host", fleet->hosts[host].name);
		json_text(&json, "status", host_status(table, host));
		json_text(&json, "failure", fleet->hosts[host].failure);
		json_text(&json, "file", fleet->hosts[host].file);
		json_open(&json, "results", '[');
		for (size_t i = 0; i < table->sheet_count; i++)
			put_results(&json, &table->sheets[i], host);
		json_close(&json, ']');
		json_close(&json, '}');
	}
	json_close(&json, ']');
	json_close(&json, '}');
}
