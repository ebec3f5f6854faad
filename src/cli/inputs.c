/* What a word on the command line means: a run, runs, a baseline or a target. */
#include "cli/command.h"

#include "base/files.h"
#include "base/text.h"
#include "import/importer.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

void require_tools(void)
{
	struct error error = {0};

	index_check_tools(&error);
	die_on(&error);
}

struct catalog open_catalog(const struct job *job)
{
	struct error error = {0};
	const struct catalog catalog = catalog_read(job->programs, &error);

	die_on(&error);
	return catalog;
}

struct target open_target(const char *name, const char *own_programs, const struct job *job)
{
	struct error error = {0};
	const struct target target = target_parse(name, job->programs, own_programs, &error);

	die_on(&error);
	return target;
}

void require_reach(const struct target *target, const struct job *job)
{
	if (target->kind->reach == NULL)
		return;

	/* A slip in a test's name must not cost a reboot. */
	struct catalog catalog = open_catalog(job);
	struct error error = {0};

	if (target->programs_are_there || catalog_select(&catalog, target->settings, &error))
		target->kind->reach(target, &error);
	catalog_free(&catalog);
	die_on(&error);
}

void complain_of_import(const struct run *run)
{
	char *const prefix = text_format("warning: %s: ", run->origin->file);

	complain_of(&run->origin->warnings, prefix);
	free(prefix);
}

void complain_of_passed_over(const char *path, const struct words *warnings)
{
	for (size_t i = 0; i < warnings->count; i++)
		complain("warning: %s: %s.", path, warnings->list[i]);
}

static struct run *open_report(const struct transcript *text, const char *path)
{
	struct error error = {0};
	struct words passed_over = {0};
	struct run *const run = import_single(text, path, &passed_over, &error);

	die_on(&error);
	complain_of_import(run);
	complain_of_passed_over(path, &passed_over);
	words_free(&passed_over);
	return run;
}

struct run *read_saved_run(const char *path)
{
	struct error error = {0};
	struct run *const run = run_read(path, NULL, &error);

	die_on(&error);
	return run;
}

struct run *open_run(const char *path)
{
	struct error error = {0};
	struct transcript text = {0};
	struct run *run = run_read(path, &text, &error);

	die_on(&error);
	if (run == NULL)
		run = open_report(&text, path);
	transcript_free(&text);
	return run;
}

static struct baseline *baseline_in_file(const char *path, struct error *error)
{
	struct transcript text = {0};
	struct run *run = run_read(path, &text, error);
	struct baseline *baseline = NULL;

	if (run == NULL && looks_like_report(&text, path, error))
		run = open_report(&text, path);
	if (run != NULL)
		baseline = baseline_from_run(run, run_title(run), error);
	else
		baseline = baseline_read(source_from(transcript_file(&text, error), path,
						     BASELINE_MAX_BYTES, error));
	run_free(run);
	transcript_free(&text);
	return baseline;
}

struct baseline *open_baseline(const struct baseline_store *store, const char *word)
{
	char *const path = store_find(store, word);
	struct error error = {0};

	if (path == NULL && text_is_name(word) && access(word, F_OK) != 0)
		die("'%s' is no baseline and no file (the command 'list' shows the baselines)",
		    word);

	struct baseline *const baseline =
		path != NULL ? baseline_read(source_open(path, BASELINE_MAX_BYTES, &error))
			     : baseline_in_file(word, &error);

	free(path);
	die_on(&error);
	return baseline;
}

static void add_file(struct run_set *set, const char *path)
{
	struct run *const run = open_run(path);

	run_drop_slices(run);
	/* A side has one build, so its first run tells the configuration. */
	if (set->count > 0)
		run_drop_config(run);
	for (size_t i = 0; i < set->count; i++) {
		if (run_is_copy_of(set->runs[i], run)) {
			struct note copy = {NOTE_SAME_RUN, .subject = path,
					    .detail = set->runs[i]->path};

			complain_of(&(struct notes){&copy, 1}, "");
			run_free(run);
			return;
		}
	}
	*APPEND(set->runs, set->count) = run;
}

static bool add_folder(struct run_set *set, const char *folder)
{
	struct words names = {0};
	bool found = false;

	folder_names(folder, &names);
	for (size_t i = 0; i < names.count; i++) {
		if (text_ends_with(names.list[i], FAILURE_SUFFIX))
			words_take(&set->failures, text_format("%s/%s", folder, names.list[i]));
		if (text_ends_with(names.list[i], RUN_SUFFIX)) {
			char *const path = text_format("%s/%s", folder, names.list[i]);

			/* A power cut or SIGKILL can still leave one. */
			if (is_empty_file(path)) {
				complain("%s is empty, and is left out", path);
			} else {
				add_file(set, path);
				found = true;
			}
			free(path);
		}
	}
	words_free(&names);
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
	words_free(&set->failures);
}
