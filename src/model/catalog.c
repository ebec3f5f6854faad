#include "model/catalog.h"

#include "base/base.h"
#include "base/source.h"
#include "base/text.h"
#include "model/known_tests.h"
#include "model/peers.h"
#include "model/suites.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#define CATALOG_MAX_BYTES (UINT64_C(1) << 20)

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

/* The program behind PEER:NAME is no test by itself. */
static bool is_bare_peer(const struct catalog_entry *entry)
{
	return text_equal(entry->suite, PEER_SUITE) && !is_peer_test(entry->test);
}

static bool means(const char *name, const struct catalog_entry *entry)
{
	if (is_bare_peer(entry))
		return is_peer_test(name) && is_of_program(name, entry->test);
	return name_covers(name, entry->test, entry->suite) || feeds(entry, name) ||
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
			error_set(error,
				  "%s measures the compiler, not the kernel, so kindex leaves it "
				  "out (--unixbench DIR runs UnixBench's own dhry2reg and "
				  "whetstone-double)",
				  name);
	for (size_t i = 0; i < COUNT_OF(DISPLAY); i++)
		if (fnmatch(DISPLAY[i], name, 0) == 0)
			error_set(
				error,
				"%s measures the display, not the kernel, so kindex leaves it out",
				name);
}

#define PEERS_TOO "; a peer's test is stress-ng:NAME or will-it-scale:NAME)"

static const char *nearer(const char *name, const char *best, const char *candidate)
{
	return text_distance(name, candidate) < text_distance(name, best) ? candidate : best;
}

static void require_known(const struct catalog *catalog, const char *name, struct error *error)
{
	const char *nearest = INDEX_SUITE;

	if (catalog_knows(catalog, name))
		return;
	for (size_t i = 0; i < catalog->count; i++) {
		nearest = nearer(name, nearest, catalog->entries[i].test);
		nearest = nearer(name, nearest, catalog->entries[i].suite);
	}
	for (size_t i = 0; i < DERIVATION_COUNT; i++)
		nearest = nearer(name, nearest, DERIVATIONS[i].name);
	for (size_t i = 0; i < JOINT_SUITE_COUNT; i++)
		nearest = nearer(name, nearest, JOINT_SUITES[i].name);
	peer_hint(name, error);
	refuse_if_not_about_the_kernel(name, error);
	if (2 * text_distance(name, nearest) > strlen(name))
		error_set(error, "unknown test or command '%s' (see 'list' and --help" PEERS_TOO,
			  name);
	error_set(error,
		  "unknown test '%s' (the nearest is '%s'; the command 'list' shows them "
		  "all" PEERS_TOO,
		  name, nearest);
}

static bool is_named(const struct catalog_entry *entry, const struct settings *settings)
{
	for (size_t i = 0; i < settings->name_count; i++)
		if (singles_out(settings->names[i], entry))
			return true;
	return false;
}

static bool is_available(const struct catalog_entry *entry, const struct settings *settings)
{
	return !is_bare_peer(entry) &&
	       (settings->unixbench != NULL || !text_equal(entry->suite, COMPILER_SUITE));
}

/* An option brings its own tests along. */
static bool is_wanted(const struct catalog_entry *entry, const struct settings *settings)
{
	bool names_a_compiler_test = false;

	if (settings->command != NULL && means(COMMAND_TEST, entry))
		return true;
	if (settings->name_count == 0)
		return means(settings->unixbench != NULL ? UNIXBENCH_SUITE : INDEX_SUITE, entry);
	for (size_t i = 0; i < settings->name_count; i++) {
		if (means(settings->names[i], entry))
			return true;
		names_a_compiler_test |=
			text_equal(known_test_named(settings->names[i]).suite, COMPILER_SUITE);
	}
	return text_equal(entry->suite, COMPILER_SUITE) && !names_a_compiler_test;
}

static void keep_only(struct catalog *catalog, const struct settings *settings,
		      bool (*stays)(const struct catalog_entry *, const struct settings *))
{
	struct catalog kept = {0};

	for (size_t i = 0; i < catalog->count; i++) {
		if (!stays(&catalog->entries[i], settings))
			continue;
		*APPEND(kept.entries, kept.count) = catalog->entries[i];
		catalog->entries[i] = (struct catalog_entry){0};
	}
	catalog_free(catalog);
	*catalog = kept;
}

bool catalog_select(struct catalog *catalog, const struct settings *settings, struct error *error)
{
	for (size_t i = 0; i < settings->name_count; i++)
		if (is_peer_test(settings->names[i]) &&
		    catalog_knows(catalog, settings->names[i]) &&
		    !catalog_has(catalog, settings->names[i]))
			*APPEND(catalog->entries, catalog->count) = (struct catalog_entry){
				text_copy(settings->names[i]), .suite = text_copy(PEER_SUITE)};
	keep_only(catalog, settings, is_available);
	if (settings->name_count == 0)
		require_known(catalog, INDEX_SUITE, error);
	for (size_t i = 0; i < settings->name_count; i++)
		require_known(catalog, settings->names[i], error);
	if (settings->command != NULL)
		require_known(catalog, COMMAND_TEST, error);
	if (settings->unixbench != NULL)
		require_known(catalog, COMPILER_SUITE, error);
	keep_only(catalog, settings, is_wanted);
	for (size_t i = 0; i < catalog->count; i++)
		catalog->entries[i].named =
			!settings->names_are_repeated && is_named(&catalog->entries[i], settings);
	return !error_is_set(error);
}

bool catalog_knows(const struct catalog *catalog, const char *name)
{
	for (size_t i = 0; i < catalog->count; i++)
		if (means(name, &catalog->entries[i]))
			return true;
	return false;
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
