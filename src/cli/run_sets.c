#include "cli/run_sets.h"

#include "base/text.h"
#include "import/open.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>

static void add_file(struct run_set *set, const char *path)
{
	struct run *const run = open_run(path);

	run_drop_slices(run);
	for (size_t i = 0; i < set->count; i++) {
		if (run_is_copy_of(set->runs[i], run)) {
			complain("%s is the same run as %s, and counts once", path,
				 set->runs[i]->path);
			run_free(run);
			return;
		}
	}
	*APPEND(set->runs, set->count) = run;
}

static bool add_folder(struct run_set *set, const char *folder)
{
	struct dirent **entries = NULL;
	const int count = scandir(folder, &entries, NULL, alphasort);
	bool found = false;

	for (int i = 0; i < count; i++) {
		if (text_ends_with(entries[i]->d_name, ".run") && entries[i]->d_name[0] != '.') {
			char *const path = text_format("%s/%s", folder, entries[i]->d_name);

			add_file(set, path);
			free(path);
			found = true;
		}
		free(entries[i]);
	}
	free(entries);
	return found;
}

void run_set_add(struct run_set *set, const char *word, const char *results)
{
	char *const labelled = text_format("%s/%s", results, word);
	struct stat named;

	if (stat(word, &named) == 0 && !S_ISDIR(named.st_mode))
		add_file(set, word);
	else if (*word == '\0' || (!add_folder(set, word) && !add_folder(set, labelled)))
		die("'%s' is no run file, no folder with any, and no label in %s", word, results);
	free(labelled);
}

void run_set_free(struct run_set *set)
{
	for (size_t i = 0; i < set->count; i++)
		run_free(set->runs[i]);
	free(set->runs);
}
