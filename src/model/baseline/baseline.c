#include "model/baseline/baseline.h"

#include "base/base.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

bool baseline_figure_fits(double figure)
{
	return figure >= 1e-6 && figure <= 1e15;
}

const struct reference *baseline_find(const struct baseline *baseline, const char *test)
{
	for (size_t i = 0; i < baseline->reference_count; i++)
		if (strcasecmp(baseline->references[i].test, test) == 0)
			return &baseline->references[i];
	return NULL;
}

void baseline_free(struct baseline *baseline)
{
	if (baseline == NULL)
		return;
	for (size_t i = 0; i < baseline->reference_count; i++) {
		free(baseline->references[i].test);
		free(baseline->references[i].unit);
		free(baseline->references[i].derivation);
	}
	free(baseline->references);
	free(baseline->name);
	free(baseline->machine);
	free(baseline->source);
	free(baseline);
}

void baseline_write_records(const struct baseline *baseline, struct writer *out)
{
	char name[256];

	/* Two long values could pass the limit on a line. */
	snprintf(name, sizeof name, "%s", baseline->name);
	writer_begin(out, "baseline");
	writer_text(out, "name", name);
	writer_real(out, "index", baseline->own_index);
	writer_text(out, "text", baseline->machine);
	writer_end(out);
	for (size_t i = 0; i < baseline->reference_count; i++) {
		const struct reference *const reference = &baseline->references[i];

		writer_begin(out, "reference");
		writer_text(out, "test", reference->test);
		writer_real(out, "rate", reference->rate);
		writer_text(out, "unit", reference->unit);
		writer_whole(out, "version", reference->version);
		writer_text(out, "text", reference->derivation);
		writer_end(out);
	}
}

static double figure_in(struct record *record, const char *key)
{
	const double figure = record_real(record, key);

	if (!baseline_figure_fits(figure))
		record->bad_key = key;
	return figure;
}

struct baseline *baseline_from_record(struct record *record)
{
	struct baseline *const baseline = allocate(1, sizeof *baseline);

	baseline->name = text_copy(record_text(record, "name"));
	baseline->own_index = figure_in(record, "index");
	baseline->machine = text_copy(record_find(record, "text"));
	return baseline;
}

void baseline_add_record(struct baseline *baseline, struct record *record)
{
	*APPEND(baseline->references, baseline->reference_count) = (struct reference){
		.test = text_copy(record_name(record, "test")),
		.rate = figure_in(record, "rate"),
		.unit = text_copy(record_find(record, "unit")),
		.version = record_whole(record, "version"),
		.derivation = text_copy(record_find(record, "text")),
	};
}
