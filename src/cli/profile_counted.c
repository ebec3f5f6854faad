/* `profile` for a guest: exact counts, which are kept as a run file. */
#include "cli/command.h"

#include "base/signals.h"

#include <stdlib.h>
#include <sys/stat.h>

static void print_test(struct run *run, const char *test, const struct job *job)
{
	const struct profile_report report = profile_of_counts(run, test);

	if (!run->has_calls)
		die("%s has no counts by function: %s", run->path,
		    run_fact_or(run, NO_PLUGIN_FACT, "it was not counted with the plugin"));
	if (!report.explanation.is_known)
		die("%s has no counts of %s", run->path, test);
	print_profile(report, job);
}

void take_counted_profile(const struct job *job, const char *on, const char *path)
{
	struct target target = open_target(on, NULL, job);
	struct settings settings = job->settings;

	guests_configure(&target, 1, guest_options_of(job->arguments), &settings);
	interruption_catch();
	owe_result(job);
	guests_announce(&settings, 1, 1);

	struct session session = {1, &target, .sides = {{.label = settings.label}}, .path = path};
	struct run *const run = session_measure(&session, job) ? session.runs[0] : NULL;

	session_end(&session, job);
	if (run == NULL || run->incomplete != NULL || run_has_failure(run))
		exit(EXIT_TROUBLE);
	if (!settings.quiet)
		fprintf(stderr, "Saved as %s\n", run->path);
	print_test(run, settings.names[0], job);
	run_free(run);
	target_free(&target);
}

static const char *only_test(const struct run *run)
{
	size_t count = 0;

	for (size_t i = 0; i < run->test_count; i++)
		count += !run->tests[i].derived;
	if (count != 1 && run->has_calls)
		die("%s holds %zu tests (name one after it, such as %s)", run->path, count,
		    count > 0 ? run->tests[0].name : "pipe");
	return count > 0 ? run->tests[0].name : "";
}

static void print_difference(const struct job *job, struct run *old)
{
	struct run *new = read_saved_run(job->settings.names[1]);
	const struct compare_options options = compare_options_of(job);
	struct comparison *const comparison = make_comparison(
		(const struct run_set[SIDES]){{&old, .count = 1}, {&new, .count = 1}}, &options);

	if (job->format->comparison == NULL)
		die("--format %s takes one profile", job->format->name);
	if (!show_comparison(comparison, job))
		exit(EXIT_TROUBLE);
	comparison_free(comparison);
	run_free(new);
}

bool print_counted_profile(const struct job *job)
{
	const struct settings *const settings = &job->settings;
	struct transcript other = {0};
	struct error error = {0};
	struct stat file;
	/* What is no run is read again, as a profile from perf, and a pipe could not be. */
	struct run *const run = stat(settings->names[0], &file) == 0 && S_ISREG(file.st_mode)
					? run_read(settings->names[0], &other, &error)
					: NULL;

	transcript_free(&other);
	die_on(&error);
	if (run == NULL || !is_count(&run->kind)) {
		run_free(run);
		return false;
	}
	if (settings->name_count == 1)
		print_test(run, only_test(run), job);
	else if (run_test(run, settings->names[1]) != NULL)
		print_test(run, settings->names[1], job);
	else
		print_difference(job, run);
	run_free(run);
	return true;
}
