/* Files and folders. An error names the path and the cause. */
#ifndef KINDEX_FILES_H
#define KINDEX_FILES_H

#include "base/base.h"
#include "base/words.h"

#include <stdio.h>

/* NULL when the variable is unset or empty. */
const char *environment_text(const char *name);

const char *path_last_part(const char *path);

/* Where the path leads from that folder, on the heap. */
char *path_from(const char *folder, const char *path);

/* As realpath, but its last parts need not exist. NULL if .. follows one that does not. */
char *path_resolved(const char *path);

/* With any missing parents. */
bool make_folder(const char *path, struct error *error);

bool is_folder(const char *path);
bool is_empty_file(const char *path);

/* A name with a slash is its own path. `folders` is like PATH. On the heap, or NULL. */
char *find_program(const char *name, const char *folders);

/* Adds the names that do not begin with a dot, sorted. False with errno set. */
bool folder_names(const char *folder, struct words *names);

/* UB_TMPDIR, TMPDIR or /tmp. */
const char *scratch_folder(void);

/* A file with no name, in that folder; or -1. */
int open_scratch_file(struct error *error);

/* A scratch file that holds these bytes, to be read from the start. */
int scratch_file_with(const void *data, size_t size, struct error *error);

/* The path by which a child that inherits this scratch file can open it, on the heap. FreeBSD has
 * no such path without fdescfs, so there it is that of a copy, which lasts until this program
 * exits. */
char *path_for_child(int descriptor, struct error *error);

/* All of a file, whose offset stays as it is. False with errno set. */
bool copy_to_stream(int descriptor, FILE *out);

/* As far as it goes without privilege. */
void raise_descriptor_limit(void);

#endif
