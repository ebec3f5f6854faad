#include "model/baseline/shelf.h"

#include "base/files.h"
#include "base/text.h"
#include "import/open.h"
#include "judge/analyse/summary.h"
#include "model/baseline/file.h"
#include "model/run/run.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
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

static char *find_on_shelf(const struct shelf *shelf, const char *name)
{
	char *const lower = text_copy(name);

	for (char *letter = lower; *letter != '\0'; letter++)
		*letter = (char)tolower((unsigned char)*letter);

	char *const built_in = existing_path(shelf->built_in, lower);

	free(lower);
	return built_in != NULL ? built_in : existing_path(shelf->saved, name);
}

/* A baseline's comments and descriptions may quote a report. */
static bool is_report(const struct transcript *text, const char *path)
{
	struct source *const source = source_from(transcript_file(text), path, UINT64_MAX);
	bool found = false;

	while (!found && source_next(source)) {
		const char *const line = text_trim(source->line.text);

		found = strchr(line, '#') == NULL &&
			strncasecmp(line, "source", strlen("source")) != 0 &&
			strncasecmp(line, "machine", strlen("machine")) != 0 &&
			strstr(line, "derived") == NULL &&
			(strstr(line, "samples)") != NULL ||
			 (strstr(line, "BASELINE") != NULL && strstr(line, "RESULT") != NULL));
	}
	source_close(source);
	return found;
}

/* Takes over `source`. */
static struct baseline *parse(struct source *source)
{
	struct baseline *const baseline = baseline_parse(source);

	source_close(source);
	return baseline;
}

static struct baseline *load_file(const char *path)
{
	struct source *const source = source_open(path, RUN_MAX_BYTES);
	struct transcript text = {0};
	struct run *run = run_read_source(source, &text);

	source_close(source);
	if (run == NULL && is_report(&text, path))
		run = open_report(&text, path);

	struct baseline *const baseline =
		run != NULL ? baseline_from_run(run, run_title(run))
			    : parse(source_from(transcript_file(&text), path, BASELINE_MAX_BYTES));

	run_free(run);
	transcript_free(&text);
	return baseline;
}

struct baseline *shelf_load(const struct shelf *shelf, const char *name_or_path)
{
	char *const path = find_on_shelf(shelf, name_or_path);

	if (path == NULL && text_is_name(name_or_path) && access(name_or_path, F_OK) != 0)
		die("'%s' is no baseline and no file (the command 'list' shows the baselines)",
		    name_or_path);

	struct baseline *const baseline = path != NULL
						  ? parse(source_open(path, BASELINE_MAX_BYTES))
						  : load_file(name_or_path);

	free(path);
	return baseline;
}

static void add_names(const char *folder, char ***names, size_t *count)
{
	struct dirent **entries = NULL;
	const int found = scandir(folder, &entries, NULL, alphasort);

	for (int i = 0; i < found; i++) {
		char *const name = entries[i]->d_name;

		if (text_ends_with(name, BASELINE_SUFFIX)) {
			*strrchr(name, '.') = '\0';
			if (text_is_name(name))
				*APPEND(*names, *count) = text_copy(name);
		}
		free(entries[i]);
	}
	free(entries);
}

char **shelf_names(const struct shelf *shelf, size_t *count)
{
	char **names = NULL;

	*count = 0;
	add_names(shelf->built_in, &names, count);
	add_names(shelf->saved, &names, count);
	return names;
}

char *shelf_save(const struct shelf *shelf, const struct baseline *baseline)
{
	if (!text_is_name(baseline->name))
		die("'%s' cannot name a baseline (use up to 63 letters, digits, '.', '-' and '_')",
		    baseline->name);

	const char *const taken = find_on_shelf(shelf, baseline->name);

	if (taken != NULL)
		die("the baseline '%s' exists already, as %s (choose another name)", baseline->name,
		    taken);
	make_folder(shelf->saved);

	char *const path = path_in(shelf->saved, baseline->name);
	FILE *const file = fopen(path, "wx");

	if (file == NULL)
		die("cannot write %s: %s", path, strerror(errno));
	baseline_print(baseline, file);
	if (fclose(file) != 0) {
		const int error = errno;

		unlink(path); /* half a figure would still be a figure */
		die("cannot write %s: %s", path, strerror(error));
	}
	return path;
}

struct baseline *baseline_from_run(const struct run *run, const char *name)
{
	if (run->incomplete != NULL || run_has_failure(run))
		die("%s: a run that is incomplete or has a failed test cannot be a baseline",
		    run->path);
	if (is_count(&run->kind))
		die("%s: %s have no index, and cannot be a baseline (use compare)", run->path,
		    run->kind.figures);

	const struct section *section = &run->sections[0];
	struct baseline *const baseline = allocate(1, sizeof *baseline);

	for (size_t i = 1; i < run->section_count; i++)
		if (run->sections[i].copies < section->copies)
			section = &run->sections[i];
	baseline->name = text_copy(name);
	baseline->own_index = BASELINE_USUAL_INDEX;
	baseline->source = run->origin != NULL
				   ? text_format("the report at %s", run->origin->place)
				   : text_format("the kindex run %s", path_last_part(run->path));
	baseline->machine = text_format(
		"%s, %s %s, %" PRIu64 " %s%s%s", run_fact_or(run, "host", "unknown"),
		run_fact_or(run, "os", "unknown"), run_fact_or(run, "kernel", "unknown"),
		section->copies, section->copies == 1 ? "copy" : "copies",
		run->kind.has_real_cpu ? "" : ", ", run->kind.has_real_cpu ? "" : run->kind.name);
	for (size_t i = 0; i < run->test_count; i++) {
		const double rate =
			test_figure(&run->tests[i], section->copies,
				    summarise(&section->series[i], section->copies).rate);

		if (section->series[i].sample_count == 0)
			continue;
		if (!baseline_figure_fits(rate))
			die("%s: the rate of %s is outside a baseline's range", run->path,
			    run->tests[i].name);
		*APPEND(baseline->references, baseline->reference_count) = (struct reference){
			.test = text_copy(run->tests[i].name),
			.rate = rate,
			.unit = text_copy(run->tests[i].unit),
			.version = run->tests[i].version,
		};
	}
	if (baseline->reference_count == 0)
		die("%s: every test was skipped, so it cannot be a baseline", run->path);
	return baseline;
}
