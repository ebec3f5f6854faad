/* `profile TEST` takes a profile, `profile FILE` prints one, and `profile OLD NEW` compares two. */
#include "cli/command.h"

#include "base/text.h"
#include "measure/perf/perf.h"
#include "model/catalog.h"
#include "model/destination.h"
#include "model/peers.h"
#include "model/profile.h"
#include "render/format.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const struct option LENGTH_OPTION = {"-t", "SECS", "how long the test runs (default: 3)",
					    .parse = parse_seconds};
static const struct option FILE_OPTION = {"-o", "FILE", .help = "the profile to write"};
static const struct option EVERY_FUNCTION_OPTION = {"-v", .help = "show every function"};

#define GUEST_ONLY_OPTIONS                                                                         \
	&SAMPLES_OPTION, &THREADS_OPTION, &MEMORY_OPTION, &TIMEOUT_OPTION, &BOOT_TIMEOUT_OPTION

static const struct option *const GUEST_ONLY[] = {GUEST_ONLY_OPTIONS};

static bool is_test(const struct job *job, const char *name)
{
	struct catalog catalog = open_catalog(job);
	const bool found = catalog_has(&catalog, name) || is_peer_test(name);

	catalog_free(&catalog);
	return found;
}

/* A test wins over a file of its name, such as its own program. */
static bool means_file(const struct job *job, const char *word)
{
	struct stat file;

	if (strchr(word, '/') != NULL || text_ends_with(word, PROFILE_SUFFIX))
		return true;
	return stat(word, &file) == 0 && !S_ISDIR(file.st_mode) && !is_test(job, word);
}

static void require_one_test(const struct job *job)
{
	const struct settings *const settings = &job->settings;

	if (settings->name_count == 1 && is_test(job, settings->names[0]))
		return;

	struct catalog catalog = open_catalog(job);
	struct error error = {0};

	catalog_select(&catalog, settings, &error);
	die_on(&error);
	die("a profile is of one test at a time (name one test, such as %s)",
	    catalog.count > 0 ? catalog.entries[0].test : "pipe");
}

static void print_sampled(const struct profile *old, const struct profile *new,
			  const struct job *job)
{
	struct error error = {0};
	const struct profile_report report = profile_of_samples(old, new, &error);

	die_on(&error);
	print_profile(report, job);
}

static char *usual_path(const struct job *job, const char *test, const char *suffix)
{
	char *const stem = text_format("profile-%s", test);
	struct error error = {0};
	char *const folder = destination_folder(job->results, stem, &error);

	free(stem);
	die_on(&error);

	char *const path = text_format("%s/%s%s", folder, test, suffix);

	free(folder);
	return path;
}

static void refuse_guest_options(const struct job *job)
{
	for (size_t i = 0; i < job->arguments->given_count; i++)
		for (size_t j = 0; j < COUNT_OF(GUEST_ONLY); j++)
			if (text_equal(job->arguments->given[i].name, GUEST_ONLY[j]->name))
				die("%s does not go with profile unless it has --count",
				    GUEST_ONLY[j]->name);
}

static void profile_guest(const struct job *job, const struct run_kind *count)
{
	const char *const given = option_text(job->arguments, &FILE_OPTION);
	const char *const on = option_text(job->arguments, &ON_OPTION);

	if (on == NULL)
		die("%s needs a kernel: target (give --on kernel:IMAGE)", count->option);
	if (!kind_has_one_mode(count))
		die("profile shows one mode: give --count or --sharing, or name a row of a saved "
		    "run");

	char *const path = given != NULL ? text_copy(given)
					 : usual_path(job, job->settings.names[0], RUN_SUFFIX);

	take_counted_profile(job, on, path);
	free(path);
}

static void take_profile(const struct job *job, struct profile *profile)
{
	if (is_peer_test(job->settings.names[0]))
		die("a peer has a profile only under --count (on this machine, use perf itself)");

	const char *const given = option_text(job->arguments, &FILE_OPTION);
	struct error error = {0};

	if (given != NULL && text_ends_with(given, RUN_SUFFIX))
		die("%s would pass for a run file (end the name in " PROFILE_SUFFIX ")", given);
	if (option_given(job->arguments, &ON_OPTION) != NULL)
		die("perf profiles this machine only (with --count, --on takes a kernel: target)");
	refuse_guest_options(job);
	profile_capture(profile, job->programs, &job->settings, &error);
	die_on(&error);
	profile->path =
		given != NULL ? text_copy(given) : usual_path(job, profile->test, PROFILE_SUFFIX);
	/* First, so that a path that cannot be written does not cost the figures. */
	print_sampled(NULL, profile, job);
	fflush(stdout);

	struct destination destination = destination_named(profile->path, &error);

	die_on(&error);
	profile_write(profile, destination.descriptor, &error);
	destination_free(&destination);
	die_on(&error);
	if (!job->settings.quiet)
		fprintf(stderr, "Saved as %s\n", profile->path);
}

static void print_saved(const struct job *job, struct profile *old, struct profile *new)
{
	struct error error = {0};

	if (option_given(job->arguments, &FILE_OPTION) != NULL || job->settings.sample_ns > 0)
		die("-o and -t go with a test, not with saved profiles");
	if (print_counted_profile(job))
		return;
	refuse_guest_options(job);
	if (job->settings.name_count == SIDES)
		profile_read(old, job->settings.names[0], &error);
	die_on(&error);
	profile_read(new, job->settings.names[job->settings.name_count - 1], &error);
	die_on(&error);
	print_sampled(job->settings.name_count == SIDES ? old : NULL, new, job);
}

static int run_profile(const struct job *job)
{
	const struct settings *const settings = &job->settings;
	struct profile first = {0};
	struct profile second = {0};
	const struct run_kind *const count = guest_options_of(job->arguments).count;
	size_t files = 0;

	for (size_t i = 0; i < settings->name_count; i++)
		files += means_file(job, settings->names[i]);
	if (settings->name_count == 0 || (files > 0 && settings->name_count > 2))
		die("profile takes one test, one saved profile, or two to compare: profile OLD "
		    "NEW");
	if (files == 0)
		require_one_test(job);
	else if (count != NULL || option_given(job->arguments, &ON_OPTION) != NULL)
		die("--on, --count and --sharing go with a test, not with saved profiles");
	if (count != NULL)
		profile_guest(job, count);
	else if (files == 0)
		take_profile(job, &first);
	else
		print_saved(job, &first, &second);
	profile_free(&first);
	profile_free(&second);
	return EXIT_SUCCESS;
}

static const struct option *const PROFILE_OPTIONS[] = {
	&LENGTH_OPTION, &FILE_OPTION,           &ON_OPTION, &COUNT_OPTIONS, GUEST_ONLY_OPTIONS,
	&FORMAT_OPTION, &EVERY_FUNCTION_OPTION, NULL};

const struct command PROFILE_COMMAND = {
	.name = "profile",
	.operands = "TEST",
	.summary = "where a loop's time goes; or two saved profiles",
	.options = PROFILE_OPTIONS,
	.content = CONTENT_PROFILE,
	.run = run_profile,
	.takes_tests = true,
};
