/* The program behind ./Run, which tells it where its files are. */
#include "cli/command.h"

#include "base/files.h"

#include <stdlib.h>
#include <unistd.h>

/* Whatever ends the program early is our own trouble. To git bisect, 2 would blame the commit. */
static int early_status;

static void replace_early_status(void)
{
	if (early_status != 0)
		_exit(early_status);
}

static const char *command_name(void)
{
	return environment_text("KINDEX_COMMAND") != NULL ? environment_text("KINDEX_COMMAND")
							  : "kindex";
}

static char *command_line(int count, char *const *arguments)
{
	struct words words = {0};

	words_add(&words, command_name());
	for (int i = 1; i < count; i++)
		words_add(&words, arguments[i]);

	char *const line = words_join(&words);

	words_free(&words);
	return line;
}

/* Only kindex measures cycles, so they mark a machine of today. */
static void open_peers(struct job *job)
{
	const struct baseline_store built_in = {job->store.built_in, job->store.built_in};
	struct words names = store_names(&built_in);

	words_sort_unique(&names);
	for (size_t i = 0; i < names.count; i++) {
		struct baseline *const baseline = open_baseline(&built_in, names.list[i]);

		if (baseline->references[0].cycles > 0)
			*APPEND(job->peers, job->peer_count) = baseline;
		else
			baseline_free(baseline);
	}
	words_free(&names);
}

/* Completes the job with what ./Run says of the folders. */
static int run_command(struct job job, int count, char *const *words)
{
	const char *const root = environment_text("KINDEX_ROOT");
	const char *const given = option_text(job.arguments, &BASELINE_OPTION);

	job.results = environment_text("KINDEX_RESULTS");
	job.programs = environment_text("KINDEX_PROGRAMS");
	if (root == NULL || job.results == NULL || job.programs == NULL)
		die("start this program through Run, or through the installed kindex command");

	char *const baselines = text_format("%s/baselines", root);
	char *const line = command_line(count, words);

	job.command_line = line;
	job.store = (struct baseline_store){baselines, job.results};

	struct baseline *const baseline =
		open_baseline(&job.store, given != NULL ? given : DEFAULT_BASELINE);

	job.baseline = baseline;
	job.given_baseline = given != NULL ? baseline : NULL;
	open_peers(&job);

	if (job.arguments->command->takes_tests)
		own_tests_build(&job);

	const int status = job.arguments->command->run(&job);

	for (size_t i = 0; i < job.peer_count; i++)
		baseline_free(job.peers[i]);
	free(job.peers);
	baseline_free(baseline);
	free(line);
	free(baselines);
	return status;
}

int main(int count, char **words)
{
	int status = EXIT_SUCCESS;

	early_status = command_hinted(COMMANDS, count, words)->trouble_status;
	atexit(replace_early_status);
	startup();

	struct arguments arguments = arguments_parse(COMMANDS, count, words);
	struct job job = {&arguments, settings_of(&arguments), .command = command_name(),
			  .invoked_as = words[0]};

	job.format = format_of(&arguments);
	reader_may_leave =
		!arguments.command->takes_tests || option_given(&arguments, &HELP_OPTION) != NULL;
	if (option_given(&arguments, &HELP_OPTION) != NULL)
		print_help(arguments.command, job.command);
	else if (option_given(&arguments, &VERSION_OPTION) != NULL)
		puts(VERSION_LINE);
	else
		status = run_command(job, count, words);
	print_failure_if_owed();
	settings_free(&job.settings);
	arguments_free(&arguments);
	close_output(stdout, "standard output");
	early_status = 0;
	return status;
}
