/* The tests that a target has, and which of them the user's words mean. */
#ifndef KINDEX_CATALOG_H
#define KINDEX_CATALOG_H

#include "record/record.h"

struct catalog {
	struct catalog_entry {
		char *test;
		char *suite;
	} * entries;
	size_t count;
};

/* From a folder of programs, without running any. Trouble ends the program. */
struct catalog catalog_read(const char *folder);

void catalog_add(struct catalog *catalog, struct record *entry);

/* Keeps the entries that `names` mean, or the suite `index` if there are none. An unknown name
 * ends the program. */
void catalog_select(struct catalog *catalog, const char *const *names, size_t name_count);

void catalog_free(struct catalog *catalog);

#endif
