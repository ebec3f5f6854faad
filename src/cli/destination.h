/* Where a run is saved. No two runs share a file, and no earlier run is overwritten. */
#ifndef KINDEX_DESTINATION_H
#define KINDEX_DESTINATION_H

struct destination {
	char *run_file;
	char *stem; /* the run file's path without .run: the text report's */
	int descriptor;
};

/* FOLDER/HOST-DATE-NN.run, with the first number that is free. */
struct destination destination_numbered(const char *folder, const char *host);

/* A file that is there already moves to PATH.old-N. */
struct destination destination_named(const char *path);

void destination_free(struct destination *destination);

#endif
