#include "model/baseline/baseline.h"

#include "base/files.h"
#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *path_in(const char *folder, const char *name)
{
	return text_format("%s/%s" BASELINE_SUFFIX, folder, name);
}

static char *existing_path(const char *folder, const char *name)
{
	char *const path = path_in(folder, name);

	if (text_is_name(name) && access(path, F_OK) == 0)
		return path;
	free(path);
	return NULL;
}

char *store_find(const struct baseline_store *store, const char *name)
{
	char *const lower = text_copy(name);

	for (char *letter = lower; *letter != '\0'; letter++)
		*letter = (char)tolower((unsigned char)*letter);

	char *const built_in = existing_path(store->built_in, lower);

	free(lower);
	return built_in != NULL ? built_in : existing_path(store->saved, name);
}

static void add_names(const char *folder, struct words *names)
{
	struct words files = {0};

	folder_names(folder, &files);
	for (size_t i = 0; i < files.count; i++) {
		if (!text_ends_with(files.list[i], BASELINE_SUFFIX))
			continue;
		*strrchr(files.list[i], '.') = '\0';
		if (text_is_name(files.list[i]))
			words_add(names, files.list[i]);
	}
	words_free(&files);
}

struct words store_names(const struct baseline_store *store)
{
	struct words names = {0};

	add_names(store->built_in, &names);
	add_names(store->saved, &names);
	return names;
}

static bool name_is_free(const struct baseline_store *store, const char *name, struct error *error)
{
	char *const taken = store_find(store, name);

	if (!text_is_name(name))
		error_set(error,
			  "'%s' cannot name a baseline (use up to 63 letters, digits, '.', '-' and "
			  "'_')",
			  name);
	if (taken != NULL)
		error_set(error, "the baseline '%s' exists already, as %s (choose another name)",
			  name, taken);
	free(taken);
	return !error_is_set(error);
}

char *store_save(const struct baseline_store *store, const struct baseline *baseline,
		 struct error *error)
{
	if (!name_is_free(store, baseline->name, error) || !make_folder(store->saved, error))
		return NULL;

	char *const path = path_in(store->saved, baseline->name);
	FILE *const file = fopen(path, "wx");

	if (file != NULL)
		baseline_print(baseline, file);
	if (file != NULL && fclose(file) == 0)
		return path;
	error_set(error, "cannot write %s: %s", path, strerror(errno));
	if (file != NULL)
		unlink(path); /* half a figure would still be a figure */
	free(path);
	return NULL;
}
