/* Finds baselines by name or path, and makes them from runs. Trouble ends the program. */
#ifndef KINDEX_MODEL_BASELINE_SHELF_H
#define KINDEX_MODEL_BASELINE_SHELF_H

#include "model/run/run.h"

#define DEFAULT_BASELINE "george"

struct shelf {
	const char *built_in; /* folders */
	const char *saved;
};

/* A name on the shelf, or else a baseline file, an index.base, a run file or a text report. */
struct baseline *shelf_load(const struct shelf *shelf, const char *name_or_path);

/* Sorted, built-in ones first. The array and its texts are on the heap. */
char **shelf_names(const struct shelf *shelf, size_t *count);

/* Gives the new file's path. It never replaces a baseline. */
char *shelf_save(const struct shelf *shelf, const struct baseline *baseline);

/* From the run's lowest copy count. */
struct baseline *baseline_from_run(const struct run *run, const char *name);

#endif
