#include "render/json/json.h"

/* Its members are those of a comparison, as far as there is one. */
static void put_cost(struct json *json, const struct cost *cost)
{
	json_text(json, "verdict", cost->is_known ? verdict_name(cost_verdict(cost)) : NULL);
	if (cost->comparison != NULL) {
		json_comparison(json, cost->comparison);
		return;
	}
	json_coverage(json, &cost->coverage);
	if (cost->is_known)
		json_texts(json, "changes", NULL, 0);
	else
		json_text(json, "changes", NULL);
}

void render_series_json(const struct patch_series *series, struct output *output)
{
	struct json json = {.out = output->file};

	json_open(&json, NULL, '{');
	json_text(&json, "range", series->range);
	json_text(&json, "unit", kind_unit(series->kind));
	json_text(&json, "verdict", verdict_name(series_verdict(series)));
	json_truth(&json, "complete", series_is_whole(series));
	json_text(&json, "base", series->commits[0].id);
	json_text(&json, "base_failure", series->commits[0].failure);
	json_truth(&json, "base_reused", series->commits[0].is_reused);
	json_whole(&json, "uncommitted_files", series->edited_files);
	json_open(&json, "commits", '[');
	for (size_t i = series->first_row; i < series->done; i++) {
		const struct commit *const commit = &series->commits[i];

		json_open(&json, NULL, '{');
		json_text(&json, "commit", commit->id);
		json_text(&json, "subject", commit->subject);
		json_text(&json, "failure", commit->failure);
		json_truth(&json, "reused", commit->is_reused);
		json_text(&json, "against", commit->against != NULL ? commit->against->id : NULL);
		put_cost(&json, &commit->cost);
		json_close(&json, '}');
	}
	json_close(&json, ']');
	json_open(&json, "total", '{');
	json_text(&json, "commit", series->total.is_known ? series->ends[NEW]->id : NULL);
	json_text(&json, "against", series->total.is_known ? series->ends[OLD]->id : NULL);
	put_cost(&json, &series->total);
	json_close(&json, '}');
	json_close(&json, '}');
}
