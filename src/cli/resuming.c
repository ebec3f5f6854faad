#include "cli/command.h"

#include "base/digest.h"
#include "base/files.h"
#include "base/text.h"
#include "measure/target/carried.h"
#include "measure/target/payload.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

static void add_settings(uint64_t *digest, const struct settings *settings)
{
	digest_add_number(digest, settings->samples);
	digest_add_number(digest, settings->sample_ns);
	digest_add_number(digest, settings->slice_ns);
	digest_add_number(digest, settings->threads);
	digest_add_number(digest, settings->has_settle ? settings->settle_ns : UINT64_MAX);
	digest_add_text(digest, settings->command);
	digest_add_text(digest, settings->operations);
	digest_add_text(digest, settings->prepare);
	for (size_t i = 0; i < settings->name_count; i++)
		digest_add_text(digest, settings->names[i]);
	for (size_t i = 0; i < settings->copy_count_count; i++) {
		digest_add_number(digest, settings->copy_counts[i].number);
		digest_add_number(digest, settings->copy_counts[i].per_cpu);
		digest_add_number(digest, settings->copy_counts[i].doubling);
	}
}

/* They stand for their tests, and for the version of kindex. */
static void add_programs(uint64_t *digest, const char *folder, const struct settings *settings,
			 struct error *error)
{
	struct words programs = payload_files(folder, settings, error);

	for (size_t i = 0; i < programs.count; i++) {
		char *const path = text_format("%s/%s", folder, programs.list[i]);

		digest_add_number(digest, digest_of_file(path));
		free(path);
	}
	words_free(&programs);
}

static void add_carried(uint64_t *digest, const struct settings *settings, struct error *error)
{
	struct carried carried = carried_of(settings, error);

	digest_add_text(digest, carried.folder);
	for (size_t i = 0; i < carried.count && !error_is_set(error); i++) {
		const struct carried_file *const file = &carried.files[i];

		digest_add_text(digest, file->path);
		digest_add_number(digest, file->mode);
		digest_add_text(digest, file->link);
		digest_add_number(digest, file->link == NULL ? digest_of_file(file->path) : 0);
	}
	for (size_t i = 0; i < carried.libraries.count; i++)
		digest_add_number(digest, digest_of_file(carried.libraries.list[i]));
	carried_free(&carried);
}

uint64_t workload_digest(const struct target *target, const struct job *job)
{
	struct error error = {0};
	uint64_t digest = 0;

	digest_add_text(&digest, target->name);
	digest_add_text(&digest, target->programs_are_there ? target->programs : NULL);
	add_settings(&digest, target->settings);
	add_programs(&digest, job->programs, target->settings, &error);
	add_carried(&digest, target->settings, &error);
	if (target->kind->identify != NULL && !error_is_set(&error))
		target->kind->identify(target, &digest, &error);
	die_on(&error);
	return digest;
}

/* By seed, since names need not sort as the boots came, and the first has the experiment's own. */
static void add_in_order(struct run_set *set, struct run *run)
{
	size_t place = set->count;

	*APPEND(set->runs, set->count) = run;
	for (; place > 0 && set->runs[place - 1]->seed > run->seed; place--)
		set->runs[place] = set->runs[place - 1];
	set->runs[place] = run;
}

static void recall_run(const char *path, uint64_t experiment, bool keeps_failed_tests,
		       struct run_set *set)
{
	struct error damage = {0};
	struct error error = {0};
	struct run *const run = run_read(path, NULL, &damage);

	if (run == NULL)
		complain("%s; it is set aside", damage.text);
	else if (run->boot_plan.id != experiment)
		die("%s is from other targets, tests or settings, or another build of kindex, so "
		    "this experiment cannot go on from it (give another --label)",
		    path);
	/* A fault that shows in one boot of many must not vanish in a second try. */
	if (run != NULL &&
	    (run->splats.count > 0 ||
	     (run->incomplete == NULL && (keeps_failed_tests || !run_has_failure(run))))) {
		run_drop_slices(run);
		add_in_order(set, run);
		return;
	}
	move_aside(path, &error);
	die_on(&error);
	run_free(run);
}

void recall_runs(const char *folder, uint64_t experiment, bool keeps_failed_tests,
		 struct run_set *set)
{
	struct words names = {0};

	folder_names(folder, &names);
	for (size_t i = 0; i < names.count; i++) {
		char *const path = path_from(folder, names.list[i]);

		if (text_ends_with(path, RUN_SUFFIX) && !is_empty_file(path))
			recall_run(path, experiment, keeps_failed_tests, set);
		free(path);
	}
	words_free(&names);
}

void claim_folder(const char *folder)
{
	struct error error = {0};

	make_folder(folder, &error);
	die_on(&error);

	char *const path = text_format("%s/.lock", folder);
	const int lock = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);

	if (lock < 0)
		die("cannot write %s: %s", path, strerror(errno));
	if (fcntl(lock, F_SETLK, &(struct flock){.l_type = F_WRLCK}) != 0 &&
	    (errno == EACCES || errno == EAGAIN))
		die("another kindex with these settings is at work in %s", folder);
	free(path);
}

void hide_from_git(const char *folder)
{
	char *const path = text_format("%s/.gitignore", folder);
	FILE *const file = fopen(path, "w");

	if (file == NULL)
		die("cannot write %s: %s", path, strerror(errno));
	fputs("*\n", file);
	close_output(file, path);
	free(path);
}

char *notes_folder(const struct job *job)
{
	char *const folder = path_from(job->results, NOTES_FOLDER);
	struct error error = {0};

	make_folder(folder, &error);
	die_on(&error);
	hide_from_git(folder);
	return folder;
}
