/* The program behind ./Run, which tells it where its files are. */
#include "base/files.h"
#include "cli/commands.h"
#include "cli/startup.h"

#include <stdlib.h>

static void print_help(void)
{
	const char *const given = environment_text("KINDEX_COMMAND");
	const char *const name = given != NULL ? given : "kindex";

	printf("usage: %s [OPTIONS] [TEST|SUITE...]   measure and report (default: index)\n", name);
	printf("       %s report FILE...              report a run, or several side by side\n",
	       name);
	printf("       %s baseline FILE NAME          keep a run as a baseline\n", name);
	printf("       %s list                        tests, suites and baselines\n\n", name);
	options_print_help(COMMAND_MEASURE, stdout);
	puts("\nExit status 2: bad usage or input, a failed test, or an incomplete run.");
}

static int run_command(const struct options *options)
{
	static int (*const COMMANDS[])(const struct options *, const struct places *) = {
		[COMMAND_MEASURE] = command_measure,
		[COMMAND_REPORT] = command_report,
		[COMMAND_BASELINE] = command_baseline,
		[COMMAND_LIST] = command_list,
	};
	const char *const root = environment_text("KINDEX_ROOT");
	const char *const results = environment_text("KINDEX_RESULTS");
	const char *const programs = environment_text("KINDEX_PROGRAMS");

	if (root == NULL || results == NULL || programs == NULL)
		die("start this program through Run, or through the installed kindex command");

	char *const baselines = text_format("%s/baselines", root);
	const struct places places = {root, results, {baselines, results}, {programs}};
	const int status = COMMANDS[options->command](options, &places);

	free(baselines);
	return status;
}

int main(int count, char **words)
{
	struct options options;
	int status = EXIT_SUCCESS;

	startup();
	options_parse(&options, COMMAND_MEASURE, count, words);
	if (options.help)
		print_help();
	else if (options.version)
		puts("kindex " KINDEX_VERSION);
	else
		status = run_command(&options);
	options_free(&options);
	close_output(stdout, "standard output");
	return status;
}
