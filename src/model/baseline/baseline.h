/* A reference machine's results, and their records in a run file. */
#ifndef KINDEX_MODEL_BASELINE_BASELINE_H
#define KINDEX_MODEL_BASELINE_BASELINE_H

#include "model/record/writer.h"

/* UnixBench's convention, for a baseline that does not state its own. */
#define BASELINE_USUAL_INDEX 10.0
#define BASELINE_MAX_REFERENCES 1000

struct reference {
	char *test;
	double rate;
	char *unit;       /* or NULL */
	uint64_t version; /* of the workload, or 0 */
	char *derivation; /* set if the figure was not measured */
};

struct baseline {
	char *name;
	char *machine; /* or NULL */
	char *source;  /* or NULL */
	double own_index;
	struct reference *references;
	size_t reference_count;
};

/* Within what bc's precision and the report's columns are good for. */
bool baseline_figure_fits(double figure);

const struct reference *baseline_find(const struct baseline *baseline, const char *test);
void baseline_free(struct baseline *baseline);

void baseline_write_records(const struct baseline *baseline, struct writer *out);

/* Both report trouble through record->bad_key. */
struct baseline *baseline_from_record(struct record *record);
void baseline_add_record(struct baseline *baseline, struct record *record);

#endif
