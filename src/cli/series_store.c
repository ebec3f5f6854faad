#include "cli/series_store.h"

#include "base/digest.h"
#include "base/files.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FAILURE_NAME "commit"

enum { MOST_CONFIG_BYTES = 16 << 20 };

static uint64_t digest_of_outside(const struct words *paths)
{
	uint64_t digest = 0;

	for (size_t i = 0; i < paths->count; i++)
		if (paths->list[i][0] == '/')
			digest_add_number(&digest, digest_of_file(paths->list[i]));
	return digest;
}

/* The folder's path for the inputs as they are now. A `lead` gives that of a link to it. */
static char *path_by_inputs(const struct series_store *store, const char *lead)
{
	const char *const label = store->job->settings.label;
	uint64_t digest = store->fixed;

	digest_add_number(&digest, store->outside_configs);
	digest_add_number(&digest, digest_of_outside(&store->build->named));
	return text_format("%s/%s%s-%016" PRIx64, store->job->results, lead,
			   label != NULL ? label : "series", digest);
}

static void read_configs(struct series_store *store)
{
	for (size_t i = 0; i < store->build->configs.count; i++) {
		const char *const path = store->build->configs.list[i];
		const struct bytes content =
			path[0] != '/' ? bytes_of_file(path, MOST_CONFIG_BYTES, &(struct error){0})
				       : (struct bytes){0};

		if (content.size == 0)
			continue;
		*APPEND(store->configs, store->config_count) = (struct untracked){path, content};
		digest_add_text(&store->fixed, path);
		digest_add(&store->fixed, content.data, content.size);
	}
	store->outside_configs = digest_of_outside(&store->build->configs);
}

struct series_store store_open(const struct checkout *checkout, const struct target *target,
			       const struct build *build, const struct patch_series *series,
			       const struct job *job)
{
	struct series_store store = {job, target, build, .workload = workload_digest(target, job)};

	digest_add_text(&store.fixed, checkout->top);
	digest_add_text(&store.fixed, checkout->prefix);
	digest_add_number(&store.fixed, store.workload);
	digest_add_number(&store.fixed, build_tools_digest(build));
	/* Times compare only where the commits took turns, so another range starts afresh. */
	for (size_t i = 0; i < series->count && !is_count(series->kind); i++)
		digest_add_text(&store.fixed, series->commits[i].id);
	read_configs(&store);

	/* The other inputs may change during a build, so they cannot keep a second run out. */
	char *const notes = notes_folder(job);
	char *const lock = text_format("%s/%016" PRIx64, notes, store.fixed);

	claim_folder(lock);
	free(lock);
	free(notes);

	char *const own = path_by_inputs(&store, "");
	char *const alias = path_by_inputs(&store, NOTES_FOLDER "/");
	const char *const found = !is_folder(own) && is_folder(alias) ? alias : own;

	claim_folder(found);
	store.folder = realpath(found, NULL);
	if (store.folder == NULL)
		die("cannot use %s: %s", found, strerror(errno));
	hide_from_git(store.folder);
	store.alias = alias;
	free(own);
	return store;
}

void store_before_build(const struct series_store *store)
{
	if (digest_of_outside(&store->build->configs) != store->outside_configs)
		die("the kernel's configuration changed while the series ran, so its commits would "
		    "not compare (run it again)");
}

void store_before_boot(const struct series_store *store)
{
	if (workload_digest(store->target, store->job) != store->workload)
		die("the tests, QEMU or a file of --with changed while the series ran, so its "
		    "commits would not compare (run it again)");
}

void store_after_build(struct series_store *store)
{
	if (!is_folder(store->folder))
		die("%s was removed while it was in use", store->folder);

	char *const target = text_format("../%s", path_last_part(store->folder));

	unlink(store->alias);
	free(store->alias);
	store->outside_configs = digest_of_outside(&store->build->configs);
	store->alias = path_by_inputs(store, NOTES_FOLDER "/");
	free(notes_folder(store->job));
	unlink(store->alias);
	/* Where there are no links, the next run only starts afresh. */
	if (symlink(target, store->alias) != 0 && errno != EPERM)
		complain("cannot write %s: %s", store->alias, strerror(errno));
	free(target);
}

char *store_path(const struct series_store *store, const struct commit *commit, const char *name)
{
	return text_format("%s/%s%s%s", store->folder, commit->id, name[0] != '\0' ? "/" : "",
			   name);
}

char *store_run_path(const struct series_store *store, const struct commit *commit)
{
	for (size_t boot = 1;; boot++) {
		char *const path =
			text_format("%s/%s/boot-%zu" RUN_SUFFIX, store->folder, commit->id, boot);

		if (access(path, F_OK) != 0 || is_empty_file(path))
			return path;
		free(path);
	}
}

void store_recall(const struct series_store *store, struct commit *commit)
{
	char *const folder = store_path(store, commit, "");
	char *const marker = store_path(store, commit, FAILURE_NAME FAILURE_SUFFIX);
	struct error absent = {0};
	struct source *const source = source_open(marker, LINE_MAX_BYTES, &absent);

	recall_runs(folder, 0, true, &commit->runs);
	commit->is_reused = true;

	const struct run *const faulty = set_faulty_run(&commit->runs);

	if (faulty != NULL)
		commit->failure = text_format("it boots, but %s", faulty->incomplete);
	else if (source != NULL && source_next(source))
		commit->failure = text_copy(source->line.text);
	if (commit->failure != NULL && !store->job->settings.quiet)
		fprintf(stderr, "%.12s failed before. To try it again, remove %s\n", commit->id,
			faulty != NULL ? folder : marker);
	source_close(source);
	free(marker);
	free(folder);
}

/* Whether the runs are what an interruption leaves: each commit has as many as the one before it,
 * or from some commit on one fewer. */
static bool have_taken_turns(const struct patch_series *series)
{
	const struct commit *first = NULL;
	size_t last = SIZE_MAX;

	for (const struct commit *commit = series->commits;
	     commit < series->commits + series->count; commit++) {
		if (commit->failure != NULL)
			continue;
		first = first != NULL ? first : commit;
		if (commit->runs.count > last || commit->runs.count + 1 < first->runs.count)
			return false;
		last = commit->runs.count;
	}
	return true;
}

bool store_recall_turns(const struct series_store *store, struct patch_series *series)
{
	struct error error = {0};
	bool was_cut = false;

	for (struct commit *commit = series->commits; commit < series->commits + series->count;
	     commit++) {
		char *const folder = store_path(store, commit, "");

		store_recall(store, commit);
		was_cut |= commit->failure == NULL && commit->runs.count == 0 && is_folder(folder);
		free(folder);
	}
	if (have_taken_turns(series))
		return was_cut;
	complain("a commit has missed its turns, so all are measured again");
	for (struct commit *commit = series->commits; commit < series->commits + series->count;
	     commit++) {
		while (commit->failure == NULL && commit->runs.count > 0) {
			move_aside(commit->runs.runs[--commit->runs.count]->path, &error);
			run_free(commit->runs.runs[commit->runs.count]);
		}
	}
	die_on(&error);
	return was_cut;
}

void store_failure(const struct series_store *store, const struct commit *commit)
{
	char *const folder = store_path(store, commit, "");

	save_failure(folder, FAILURE_NAME, commit->failure);
	free(folder);
}

void store_close(struct series_store *store)
{
	for (size_t i = 0; i < store->config_count; i++)
		free(store->configs[i].content.data);
	free(store->configs);
	free(store->folder);
	free(store->alias);
}
