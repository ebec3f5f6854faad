/* The tests that a target has, and which of them the user's words mean. */
#ifndef KINDEX_MODEL_CATALOG_H
#define KINDEX_MODEL_CATALOG_H

#include "base/base.h"
#include "model/derivations.h"
#include "model/record/record.h"
#include "model/settings.h"

struct catalog {
	struct catalog_entry {
		char *test;
		char *suite;
		bool named; /* on its own, and not as one of many */
	} * entries;
	size_t count;
};

/* From a folder of programs, without running any. Free it even after an error. */
struct catalog catalog_read(const char *folder, struct error *error);

void catalog_add(struct catalog *catalog, struct record *entry);

/* Keeps the entries that the names mean, or the suite `index` if there are none, and those that
 * --command and --unixbench bring. An unknown name is an error. */
bool catalog_select(struct catalog *catalog, const struct settings *settings, struct error *error);

/* As a test, a derived test or a suite. */
bool catalog_knows(const struct catalog *catalog, const char *name);

bool catalog_has(const struct catalog *catalog, const char *test);

/* Whether it has every test that this one is derived from. */
bool catalog_yields(const struct catalog *catalog, const struct derivation *derivation);

void catalog_free(struct catalog *catalog);

#endif
