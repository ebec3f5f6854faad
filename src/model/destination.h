/* Where a run is saved. No two runs share a file, and no earlier run is overwritten. After an
 * error, a destination is empty and its descriptor is -1. */
#ifndef KINDEX_MODEL_DESTINATION_H
#define KINDEX_MODEL_DESTINATION_H

#include "base/base.h"

#include <stdint.h>

struct destination {
	char *run_file;
	char *stem; /* the run file's path without .run: the text report's */
	int descriptor;
};

/* FOLDER/HOST-DATE-NN.run, with the first number that is free. */
struct destination destination_numbered(const char *folder, const char *host, struct error *error);

/* FOLDER/NAME-NN.run for what was imported from `source`, with the first free NN above `*number`.
 */
struct destination destination_after(const char *folder, const char *source, uint64_t *number,
				     struct error *error);

/* Makes PARENT/STEM-DATE-NN, with the first number that is free, and gives its path on the heap, or
 * NULL. */
char *destination_folder(const char *parent, const char *stem, struct error *error);

/* A file that is there already moves to PATH.old-N. */
struct destination destination_named(const char *path, struct error *error);

/* To PATH.old-N, with the first number that is free. */
bool move_aside(const char *path, struct error *error);

/* After a write has failed: removes the file, unless a whole sample got there. */
void destination_drop_if_useless(const struct destination *destination);

void destination_free(struct destination *destination);

#endif
