#include "cli/command.h"

#include "base/signals.h"
#include "base/text.h"
#include "measure/schedule/schedule.h"
#include "model/peers.h"

#include <stdlib.h>
#include <string.h>

static const struct option AGAINST_OPTION = {
	"--against", "OLD", .help = "repeat that run's tests and settings, then compare"};

#define RUN_OPTIONS                                                                                \
	MEASURING_OPTIONS, &OUTPUT_OPTION, WORKLOAD_OPTIONS, &WITH_OPTION, &ON_OPTION,             \
		&AGAINST_OPTION, GUEST_OPTIONS, &SETTLE_OPTION, REPORTING_OPTIONS

/* In any mode. */
static bool was_tried(const struct run *run, const char *name)
{
	for (size_t i = 0; i < run->test_count; i++)
		for (size_t j = 0; j < run->section_count; j++)
			if (are_of_one_test(run->tests[i].name, name) &&
			    run->sections[j].series[i].skipped == NULL)
				return true;
	return false;
}

static void repeat_tests(struct settings *settings, const struct run *old, const struct job *job)
{
	struct catalog catalog = open_catalog(job);

	for (size_t i = 0; i < old->test_count; i++) {
		const char *const name = old->tests[i].name;

		/* An imported report has tests that kindex does not run. */
		if (!old->kind.has_samples &&
		    (!catalog_has(&catalog, name) || runs_whole(old->tests[i].suite)))
			continue;
		if (text_equal(old->tests[i].suite, OWN_SUITE))
			die("%s measured a test of your own: name the tests again, with %s.c",
			    old->path, name);
		if (text_equal(old->tests[i].suite, COMPILER_SUITE) && settings->unixbench == NULL)
			die("%s ran UnixBench's own programs: give --unixbench again", old->path);
		/* A file is no reason to run a command. */
		if (is_peer_test(name))
			die("%s ran %s, and only you can have that run again: name the tests",
			    old->path, name);
		if (text_equal(name, COMMAND_TEST) && settings->command == NULL)
			die("%s measured a command, and only you can have it run again: give "
			    "--command (it was: %s)",
			    old->path, run_fact_or(old, "command", "not recorded"));
		/* What was skipped at some copy count may be so again. The comparison checks. */
		if (!old->tests[i].derived && strstr(name, MODE_SEPARATOR) == NULL &&
		    (was_tried(old, name) || old->section_count == 0))
			*APPEND(settings->names, settings->name_count) = name;
	}
	settings->names_are_repeated = true;
	catalog_free(&catalog);
}

/* Without it, the new side would do other work. */
static void require_again(const struct run *old, const char *option, const struct job *job)
{
	const char *const text = run_fact(old, option + strlen("--"));

	if (text != NULL && option_given(job->arguments, &(struct option){.name = option}) == NULL)
		die("%s cannot be repeated as it is: give %s (it was: %s)", old->path, option,
		    text_printable_copy(text));
}

/* What the command line leaves open is taken from the old run. */
static void repeat_settings(struct settings *settings, const struct run *old, const struct job *job)
{
	if (settings->name_count == 0)
		repeat_tests(settings, old, job);
	if (settings->command != NULL)
		require_again(old, OPERATIONS_OPTION.name, job);
	if (run_fact(old, "command") == NULL)
		require_again(old, PREPARE_OPTION.name, job);
	require_again(old, FILE_SYSTEM_OPTION.name, job);
	for (size_t i = 0; i < old->section_count; i++)
		settings->command_in_copies |=
			old->sections[i].copies > 1 &&
			measured_series(old, COMMAND_TEST, old->sections[i].copies) != NULL;
	if (settings->copy_count_count == 0)
		for (size_t i = 0; i < old->section_count; i++)
			*APPEND(settings->copy_counts, settings->copy_count_count) =
				(struct copy_count){.number = old->sections[i].copies};
	if (settings->threads && !old->kind.in_threads)
		die("%s is of processes, and threads are never compared with those (leave out "
		    "--threads)",
		    old->path);
	settings->threads = old->kind.in_threads;
	if (settings->samples == 0)
		settings->samples = old->samples;
	if (settings->sample_ns == 0)
		settings->sample_ns = old->sample_ns;
	if (settings->slice_ns == 0)
		settings->slice_ns = old->slice_ns;
}

/* What the old run counted, or NULL. */
static const struct run_kind *repeat_count(const struct run *old, const struct target *target,
					   const struct run_kind *asked)
{
	if (is_count(&old->kind) && !target->kind->is_guest)
		die("%s holds %s, so name the new kernel with --on kernel:IMAGE", old->path,
		    old->kind.figures);
	if (asked != NULL && !text_equal(asked->name, old->kind.name))
		die("%s holds %s, and counts are never compared with %s (leave out %s)", old->path,
		    old->kind.figures, old->kind.figures, asked->option);
	return is_count(&old->kind) ? kind_named(old->kind.name) : NULL;
}

static int conclude(struct run *run, const struct run_set *old, const struct job *job)
{
	if (old->count > 0)
		return print_comparison((const struct run_set[SIDES]){*old, {&run, .count = 1}},
					job);

	struct report *report = make_report(run, run, job);

	result_is_printed();
	print_reports(&report, 1, job);
	report_free(report);
	return EXIT_SUCCESS;
}

static int run_measure(const struct job *job)
{
	const char *const on = option_text(job->arguments, &ON_OPTION);
	const char *const against = option_text(job->arguments, &AGAINST_OPTION);
	struct target target = open_target(on != NULL ? on : LOCAL_TARGET.prefix, NULL, job);
	struct guest_options guest = guest_options_of(job->arguments);
	struct settings settings = job->settings;
	struct run_set old = {0};
	struct session session = {1, &target, .sides = {{.label = settings.label}}};

	if (against != NULL) {
		run_set_add(&old, against, job->results);
		repeat_settings(&settings, old.runs[old.count - 1], job);
		guest.count = repeat_count(old.runs[old.count - 1], &target, guest.count);
	}

	const char **const repeated_names =
		settings.names != job->settings.names ? settings.names : NULL;
	const bool is_guest = guests_configure(&target, 1, guest, &settings);

	require_only_among(&settings, job);
	require_tools();
	require_reach(&target, job);
	interruption_catch();
	owe_result(job);
	if (is_guest || target.kind->reboots)
		guests_announce(&settings, 1, 1);
	if (!session_measure(&session, job))
		exit(EXIT_TROUBLE);

	struct run *const run = session.runs[0];
	const int status = run != NULL ? conclude(run, &old, job) : EXIT_TROUBLE;

	session_end(&session, job);
	if (session.has_succeeded && run != NULL && against == NULL && !settings.quiet)
		print_sequel(run, job);
	run_free(run);
	run_set_free(&old);
	target_free(&target);
	free(repeated_names);
	if (job->settings.copy_counts == NULL)
		free(settings.copy_counts);
	return session.has_succeeded ? status : EXIT_TROUBLE;
}

static const struct option *const MEASURE_OPTIONS[] = {RUN_OPTIONS, NULL};

const struct command MEASURE_COMMAND = {
	.title = "a plain run",
	.operands = "[TEST|SUITE|FILE.c...]",
	.summary = "measure and report (default: index)",
	.options = MEASURE_OPTIONS,
	.content = CONTENT_REPORTS,
	.run = run_measure,
	.takes_tests = true,
};

static const struct option *const AGAINST_OPTIONS[] = {RUN_OPTIONS, JUDGING_OPTIONS,
						       VERDICT_OPTIONS, NULL};

const struct command AGAINST_COMMAND = {
	.title = "--against",
	.options = AGAINST_OPTIONS,
	.content = CONTENT_COMPARISON,
	.run = run_measure,
	.takes_tests = true,
	.chosen_by = &AGAINST_OPTION,
};
