/* The measuring half alone, for a board with nothing but libc. It prints a run file whose lines
 * are framed, so that they survive a console. */
#include "base/self.h"
#include "base/signals.h"
#include "cli/command.h"
#include "cli/options.h"
#include "measure/schedule/schedule.h"

#include <stdlib.h>
#include <unistd.h>

static const struct option *const OPTIONS[] = {MEASURING_OPTIONS, WORKLOAD_OPTIONS, NULL};
static const struct command MEASURE_ONLY = {.title = "kindex-measure", .options = OPTIONS};

static int measure(const struct settings *settings, const char *invoked_as)
{
	char folder[FOLDER_BYTES];
	const struct target target = {
		.name = "local", .kind = &LOCAL_TARGET, .programs = folder, .settings = settings};
	struct side side = {
		.file = {.descriptor = STDOUT_FILENO, .framed = true},
		.file_name = "standard output",
		.label = settings->label,
	};

	if (!find_own_folder(invoked_as, folder))
		die("cannot tell which folder kindex-measure is in (call it by its path)");
	interruption_catch();
	open_side(&side, &target, settings);
	/* A fleet's host that is cut off must not go on to the end of a long sample. */
	side.link->serves_stdout = true;

	const bool succeeded = schedule_alone(&side);

	side_close(&side);
	return succeeded ? EXIT_SUCCESS : EXIT_TROUBLE;
}

static void print_usage(void)
{
	struct option *const options = options_of(&MEASURE_ONLY);

	puts("usage: kindex-measure [OPTIONS] [TEST|SUITE...]\n\n"
	     "Prints a run file. Give it, or a console log with it, to 'kindex report'.\n");
	for (size_t i = 0; options[i].name != NULL; i++)
		print_option(&options[i], "");
	free(options);
}

int main(int count, char **words)
{
	int status = EXIT_SUCCESS;

	startup();

	struct arguments arguments =
		arguments_parse((const struct command *const[]){&MEASURE_ONLY, NULL}, count, words);
	const struct settings settings = settings_of(&arguments);

	require_peers(&settings);
	if (option_given(&arguments, &HELP_OPTION) != NULL)
		print_usage();
	else if (option_given(&arguments, &VERSION_OPTION) != NULL)
		puts(VERSION_LINE);
	else
		status = measure(&settings, words[0]);
	settings_free(&settings);
	arguments_free(&arguments);
	close_output(stdout, "standard output");
	return status;
}
