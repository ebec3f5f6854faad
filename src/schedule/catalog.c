#include "schedule/catalog.h"

#include "base/base.h"
#include "base/source.h"
#include "base/text.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#define CATALOG_MAX_BYTES (UINT64_C(1) << 20)

static const char *const DEFAULT_NAMES[] = {"index"};

static bool means(const char *name, const struct catalog_entry *entry)
{
	return text_equal(name, entry->test) || text_equal(name, entry->suite) ||
	       text_equal(name, "all");
}

static void refuse_if_not_about_the_kernel(const char *name)
{
	static const char *const COMPILER[] = {
		"dhry*", "whet*", "arith*", "register", "short", "int",
		"long",  "float", "double", "hanoi",    "C",
	};
	static const char *const DISPLAY[] = {"2d-*", "ubgears", "graphics"};

	for (size_t i = 0; i < COUNT_OF(COMPILER); i++)
		if (fnmatch(COMPILER[i], name, 0) == 0)
			die("%s measures the compiler, not the kernel, so kindex leaves it out",
			    name);
	for (size_t i = 0; i < COUNT_OF(DISPLAY); i++)
		if (fnmatch(DISPLAY[i], name, 0) == 0)
			die("%s measures the display, not the kernel, so kindex leaves it out",
			    name);
}

static const char *nearer(const char *name, const char *best, const char *candidate)
{
	return text_distance(name, candidate) < text_distance(name, best) ? candidate : best;
}

static void require_known(const struct catalog *catalog, const char *name)
{
	const char *nearest = DEFAULT_NAMES[0];

	for (size_t i = 0; i < catalog->count; i++) {
		if (means(name, &catalog->entries[i]))
			return;
		nearest = nearer(name, nearest, catalog->entries[i].test);
		nearest = nearer(name, nearest, catalog->entries[i].suite);
	}
	refuse_if_not_about_the_kernel(name);
	if (2 * text_distance(name, nearest) > strlen(name))
		die("unknown test or command '%s' (see 'list' and --help)", name);
	die("unknown test '%s' (the nearest is '%s'; the command 'list' shows them all)", name,
	    nearest);
}

void catalog_select(struct catalog *catalog, const char *const *names, size_t name_count)
{
	size_t kept = 0;

	if (name_count == 0) {
		names = DEFAULT_NAMES;
		name_count = COUNT_OF(DEFAULT_NAMES);
	}
	for (size_t i = 0; i < name_count; i++)
		require_known(catalog, names[i]);
	for (size_t i = 0; i < catalog->count; i++) {
		bool wanted = false;

		for (size_t j = 0; j < name_count; j++)
			wanted |= means(names[j], &catalog->entries[i]);
		if (wanted) {
			catalog->entries[kept++] = catalog->entries[i];
		} else {
			free(catalog->entries[i].test);
			free(catalog->entries[i].suite);
		}
	}
	catalog->count = kept;
}

struct catalog catalog_read(const char *folder)
{
	char *const path = text_format("%s/catalog", folder);
	struct source *const source = source_open(path, CATALOG_MAX_BYTES);
	struct catalog catalog = {0};
	struct record entry;

	while (source_next(source)) {
		if (record_parse(source->line.text, &entry) != NULL || !record_is(&entry, "entry"))
			source_refuse(source, "this is not a catalog entry (run make)");
		catalog_add(&catalog, &entry);
	}
	source_close(source);
	free(path);
	return catalog;
}

void catalog_add(struct catalog *catalog, struct record *entry)
{
	*APPEND(catalog->entries, catalog->count) = (struct catalog_entry){
		text_copy(record_name(entry, "test")),
		text_copy(record_name(entry, "suite")),
	};
}

void catalog_free(struct catalog *catalog)
{
	for (size_t i = 0; i < catalog->count; i++) {
		free(catalog->entries[i].test);
		free(catalog->entries[i].suite);
	}
	free(catalog->entries);
}
