#include "model/catalog.h"

#include "base/base.h"
#include "base/source.h"
#include "base/text.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#define CATALOG_MAX_BYTES (UINT64_C(1) << 20)

static const char *const DEFAULT_NAMES[] = {INDEX_SUITE};

static bool feeds(const struct catalog_entry *entry, const char *name)
{
	return derivation_named(name) != NULL &&
	       derivation_reads(derivation_named(name), entry->test);
}

static bool singles_out(const char *name, const struct catalog_entry *entry)
{
	return text_equal(name, entry->test) ||
	       (feeds(entry, name) && point_in(entry->test) == NULL);
}

static bool means(const char *name, const struct catalog_entry *entry)
{
	return text_equal(name, entry->test) || is_of_program(entry->test, name) ||
	       feeds(entry, name) || text_equal(name, entry->suite) ||
	       (text_equal(name, "all") && !text_equal(entry->suite, COMMAND_TEST));
}

static void refuse_if_not_about_the_kernel(const char *name, struct error *error)
{
	static const char *const COMPILER[] = {
		"dhry*", "whet*", "arith*", "register", "short", "int",
		"long",  "float", "double", "hanoi",    "C",
	};
	static const char *const DISPLAY[] = {"2d-*", "ubgears", "graphics"};

	for (size_t i = 0; i < COUNT_OF(COMPILER); i++)
		if (fnmatch(COMPILER[i], name, 0) == 0)
			error_set(
				error,
				"%s measures the compiler, not the kernel, so kindex leaves it out",
				name);
	for (size_t i = 0; i < COUNT_OF(DISPLAY); i++)
		if (fnmatch(DISPLAY[i], name, 0) == 0)
			error_set(
				error,
				"%s measures the display, not the kernel, so kindex leaves it out",
				name);
}

static const char *nearer(const char *name, const char *best, const char *candidate)
{
	return text_distance(name, candidate) < text_distance(name, best) ? candidate : best;
}

static void require_known(const struct catalog *catalog, const char *name, struct error *error)
{
	const char *nearest = DEFAULT_NAMES[0];

	for (size_t i = 0; i < catalog->count; i++) {
		if (means(name, &catalog->entries[i]))
			return;
		nearest = nearer(name, nearest, catalog->entries[i].test);
		nearest = nearer(name, nearest, catalog->entries[i].suite);
	}
	for (size_t i = 0; i < DERIVATION_COUNT; i++)
		nearest = nearer(name, nearest, DERIVATIONS[i].name);
	refuse_if_not_about_the_kernel(name, error);
	if (2 * text_distance(name, nearest) > strlen(name))
		error_set(error, "unknown test or command '%s' (see 'list' and --help)", name);
	error_set(error,
		  "unknown test '%s' (the nearest is '%s'; the command 'list' shows them all)",
		  name, nearest);
}

bool catalog_select(struct catalog *catalog, const struct settings *settings, struct error *error)
{
	const char *const *names = settings->names;
	size_t name_count = settings->name_count;
	size_t kept = 0;

	if (name_count == 0) {
		names = DEFAULT_NAMES;
		name_count = COUNT_OF(DEFAULT_NAMES);
	}
	for (size_t i = 0; i < name_count; i++)
		require_known(catalog, names[i], error);
	if (settings->command != NULL)
		require_known(catalog, COMMAND_TEST, error);
	for (size_t i = 0; i < catalog->count; i++) {
		bool wanted =
			settings->command != NULL && means(COMMAND_TEST, &catalog->entries[i]);

		for (size_t j = 0; j < name_count; j++) {
			wanted |= means(names[j], &catalog->entries[i]);
			catalog->entries[i].named |= !settings->names_are_repeated &&
						     singles_out(names[j], &catalog->entries[i]);
		}
		if (wanted) {
			catalog->entries[kept++] = catalog->entries[i];
		} else {
			free(catalog->entries[i].test);
			free(catalog->entries[i].suite);
		}
	}
	catalog->count = kept;
	return !error_is_set(error);
}

bool catalog_has(const struct catalog *catalog, const char *test)
{
	for (size_t i = 0; i < catalog->count; i++)
		if (text_equal(catalog->entries[i].test, test))
			return true;
	return false;
}

static bool has_program(const struct catalog *catalog, const char *program)
{
	for (size_t i = 0; i < catalog->count; i++)
		if (is_of_program(catalog->entries[i].test, program))
			return true;
	return false;
}

bool catalog_yields(const struct catalog *catalog, const struct derivation *derivation)
{
	return has_program(catalog, derivation->inputs[0]) &&
	       (derivation->inputs[1] == NULL || has_program(catalog, derivation->inputs[1]));
}

struct catalog catalog_read(const char *folder, struct error *error)
{
	char *const path = text_format("%s/catalog", folder);
	struct source *const source = source_open(path, CATALOG_MAX_BYTES, error);
	struct catalog catalog = {0};
	struct record entry;

	while (source != NULL && source_next(source)) {
		if (record_parse(source->line.text, &entry) != NULL || !record_is(&entry, "entry"))
			source_refuse(source, "this is not a catalog entry (run make)");
		else
			catalog_add(&catalog, &entry);
	}
	source_close(source);
	free(path);
	return catalog;
}

void catalog_add(struct catalog *catalog, struct record *entry)
{
	*APPEND(catalog->entries, catalog->count) = (struct catalog_entry){
		.test = text_copy(record_name(entry, "test")),
		.suite = text_copy(record_name(entry, "suite")),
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
