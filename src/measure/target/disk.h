/* The file systems of --fs, and a guest's disk. */
#ifndef KINDEX_MEASURE_TARGET_DISK_H
#define KINDEX_MEASURE_TARGET_DISK_H

#include "base/base.h"

struct file_system {
	const char *name;
	const char *options; /* of Linux that it needs, as lines of a configuration */
	/* The rest is NULL for one that needs no disk. */
	const char *mkfs; /* with its options */
	const char *package;
	const char *folders[3]; /* of its source, up to a NULL */
};

/* The last has no name. */
extern const struct file_system FILE_SYSTEMS[];

static inline bool has_disk(const struct file_system *system)
{
	return system != NULL && system->mkfs != NULL;
}

/* On the heap; NULL after an error. */
char *disk_find_mkfs(const struct file_system *system, struct error *error);

/* A fresh image in a temporary file that has no name, or -1. */
int disk_make(const struct file_system *system, struct error *error);

#endif
