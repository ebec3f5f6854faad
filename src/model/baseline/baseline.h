/* A reference machine's results, and their records in a run file. */
#ifndef KINDEX_MODEL_BASELINE_BASELINE_H
#define KINDEX_MODEL_BASELINE_BASELINE_H

#include "base/source.h"
#include "base/words.h"
#include "model/record/writer.h"

#include <stdio.h>

/* UnixBench's convention, for a baseline that does not state its own. */
#define BASELINE_USUAL_INDEX 10.0
#define BASELINE_MAX_REFERENCES 1000

struct reference {
	char *test;
	double rate;
	char *unit;       /* or NULL */
	uint64_t version; /* of the workload, or 0 */
	double cycles;    /* of one loop, or 0 */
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

/* Baseline files, which people also type by hand, and UnixBench's index.base. */
#define BASELINE_FORMAT 2
#define BASELINE_MAX_BYTES (UINT64_C(1) << 20)
#define BASELINE_SUFFIX ".baseline"

/* Takes over `source`, which may be NULL. Anything doubtful is an error, and gives NULL. */
struct baseline *baseline_read(struct source *source);

void baseline_print(const struct baseline *baseline, FILE *out);

#define DEFAULT_BASELINE "george"

/* The folders of the baselines that go by a name. */
struct baseline_store {
	const char *built_in;
	const char *saved;
};

/* The path of its file, on the heap, or NULL. */
char *store_find(const struct baseline_store *store, const char *name);

/* Sorted, built-in ones first. */
struct words store_names(const struct baseline_store *store);

/* Gives the new file's path, or NULL. It never replaces a baseline. */
char *store_save(const struct baseline_store *store, const struct baseline *baseline,
		 struct error *error);

#endif
