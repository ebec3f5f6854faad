/* The user's files, folders and programs that go along to a far target. There they lie as they do
 * here, so that the same paths find them. */
#ifndef KINDEX_MEASURE_TARGET_CARRIED_H
#define KINDEX_MEASURE_TARGET_CARRIED_H

#include "base/words.h"
#include "model/settings.h"

#include <sys/types.h>

struct carried {
	struct carried_file {
		char *path; /* from the root */
		mode_t mode;
		time_t time; /* of its last change, which make and others go by */
		char *link;  /* where a symbolic link points, or NULL */
	} * files;
	size_t count;
	uint64_t bytes;
	struct words named; /* their paths from the root */
	struct words libraries;
	struct words program_folders; /* of programs that were named, for PATH */
	char *folder;                 /* to work in; NULL without --with */
};

/* What --with and --unixbench name, and the peers' programs. Free it even after an error. */
struct carried carried_of(const struct settings *settings, struct error *error);

/* A file, a folder with all in it, or a program: by its path, or by its name on PATH. */
void carried_add(struct carried *carried, const char *word, struct error *error);

void carried_free(struct carried *carried);

#endif
