#include "cli/command.h"

#include "base/files.h"
#include "base/text.h"
#include "render/grid.h"
#include "render/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* So that a folder of other hosts' runs does not hold the report up. */
enum { MOST_TRIED = 20 };

struct saved_files {
	struct saved_file {
		char *path;
		time_t time;
	} * list;
	size_t count;
};

static void add_runs(struct saved_files *files, const char *folder, struct words *folders)
{
	struct words names = {0};

	folder_names(folder, &names);
	for (size_t i = 0; i < names.count; i++) {
		char *const path = text_format("%s/%s", folder, names.list[i]);
		struct stat file = {0};

		stat(path, &file);
		if (S_ISREG(file.st_mode) && text_ends_with(path, RUN_SUFFIX))
			*APPEND(files->list, files->count) =
				(struct saved_file){path, file.st_mtime};
		else if (S_ISDIR(file.st_mode) && folders != NULL)
			words_take(folders, path);
		else
			free(path);
	}
	words_free(&names);
}

static int newest_first(const void *left, const void *right)
{
	const struct saved_file *const first = left;
	const struct saved_file *const second = right;

	if (first->time != second->time)
		return first->time > second->time ? -1 : 1;
	return -strcmp(first->path, second->path);
}

static bool is_same_file(const char *left, const char *right)
{
	struct stat first;
	struct stat second;

	return stat(left, &first) == 0 && stat(right, &second) == 0 &&
	       first.st_ino == second.st_ino && first.st_dev == second.st_dev;
}

static bool shares_a_result(const struct run *run, const struct run *other)
{
	for (size_t i = 0; i < run->section_count; i++)
		for (size_t j = 0; j < run->test_count; j++)
			if (measured_series(run, run->tests[j].name, run->sections[i].copies) !=
				    NULL &&
			    measured_series(other, run->tests[j].name, run->sections[i].copies) !=
				    NULL)
				return true;
	return false;
}

static bool is_forerunner(const struct run *other, const struct run *run)
{
	return other != NULL && other->kind.has_samples && other->incomplete == NULL &&
	       other->pair.id == 0 && text_equal(other->kind.name, run->kind.name) &&
	       kinds_compare(&other->kind, &run->kind) &&
	       text_equal(run_fact(other, "host"), run_fact(run, "host")) &&
	       (text_equal(other->target, run->target) || run_is_of_guest(run)) &&
	       shares_a_result(run, other);
}

/* In the results folder and under its labels. NULL if there is none. */
static struct run *last_run_before(const struct run *run, const char *results)
{
	struct saved_files files = {0};
	struct words labels = {0};
	struct run *last = NULL;

	add_runs(&files, results, &labels);
	for (size_t i = 0; i < labels.count; i++)
		add_runs(&files, labels.list[i], NULL);
	if (files.count > 0)
		qsort(files.list, files.count, sizeof *files.list, newest_first);
	for (size_t i = 0; i < files.count; i++) {
		if (last == NULL && i < MOST_TRIED && !is_same_file(files.list[i].path, run->path))
			last = run_read(files.list[i].path, NULL, &(struct error){0});
		if (!is_forerunner(last, run)) {
			run_free(last);
			last = NULL;
		}
		free(files.list[i].path);
	}
	free(files.list);
	words_free(&labels);
	return last;
}

/* --against repeats no target, no command and no test of the user's own. */
static char *next_command(const struct run *run, const struct run *last, const struct job *job)
{
	static const struct option *const REPEATED[] = {&ON_OPTION, &WORKLOAD_OPTION,
							&PREPARE_OPTION, &UNIXBENCH_OPTION};
	struct words words = {0};

	words_add(&words, job->command);
	words_add(&words, last != NULL ? "compare" : "--against");
	if (last != NULL)
		words_add(&words, last->path);
	words_add(&words, run->path);
	for (size_t i = 0; last == NULL && i < COUNT_OF(REPEATED); i++) {
		if (option_text(job->arguments, REPEATED[i]) != NULL) {
			words_add(&words, REPEATED[i]->name);
			words_add(&words, option_text(job->arguments, REPEATED[i]));
		}
	}

	char *const line = words_join(&words);

	words_free(&words);
	return line;
}

void print_sequel(struct run *run, const struct job *job)
{
	struct run *last = last_run_before(run, job->results);
	char *const command = next_command(run, last, job);

	if (last != NULL) {
		struct comparison *const comparison = make_comparison(
			(const struct run_set[SIDES]){{&last, .count = 1}, {&run, .count = 1}},
			&(struct compare_options){.margin_percent = NAN,
						  .strictness.fail_over_percent = INFINITY,
						  .baseline = job->baseline,
						  .command = job->command,
						  .new_side_chooses = true});

		if (comparison->change_count > 0)
			print_and_free("Against the last run: ", standing_sentence(comparison),
				       stderr);
		comparison_free(comparison);
	}
	text_make_printable(command);
	fprintf(stderr, "Next%s: %s\n", last != NULL ? "" : ", after your change", command);
	free(command);
	run_free(last);
}
