/* The program behind ./Run, which tells it where its files are. */
#include "base/files.h"
#include "base/words.h"
#include "cli/commands.h"
#include "cli/startup.h"

#include <stdlib.h>
#include <unistd.h>

/* Whatever ends the program early is our own trouble, and must not read as a bad commit. */
static bool early_exit_aborts_bisection;

static void abort_bisection_if_due(void)
{
	if (early_exit_aborts_bisection)
		_exit(EXIT_ABORT_BISECTION);
}

static const char *command_name(void)
{
	return environment_text("KINDEX_COMMAND") != NULL ? environment_text("KINDEX_COMMAND")
							  : "kindex";
}

static void print_help(void)
{
	static const char *const USES[][2] = {
		{"[TEST|SUITE...]", "measure and report (default: index)"},
		{"compare OLD NEW", "judge runs: each a file, a folder or a label"},
		{"ab A B [TEST...]", "measure two targets in alternation, and judge"},
		{"bisect GOOD TARGET", "one step for git bisect run"},
		{"fleet -w NODES", "measure many machines at once"},
		{"profile TEST", "where a loop's time goes; or two saved profiles"},
		{"report FILE...", "report a run, or several side by side"},
		{"history DIR", "each test over time, and where its level changed"},
		{"import FILE...", "make run files of BYTE and UnixBench reports"},
		{"baseline FILE NAME", "keep a run as a baseline"},
		{"list", "tests, suites and baselines"},
	};

	for (size_t i = 0; i < COUNT_OF(USES); i++)
		printf("%-6s %s %-19s %s\n", i == 0 ? "usage:" : "", command_name(), USES[i][0],
		       USES[i][1]);
	putchar('\n');
	options_print_help(false, stdout);
	puts("\nA target is local, wrap:COMMAND, switch:COMMAND, ssh:HOST or\n'kernel:IMAGE "
	     "[ARGS]'.\n"
	     "Formats of runs and verdicts: html (also of a history), csv, junit, tap.\n"
	     "Of runs only: 3.11, lmbench, gobench, github. Of verdicts: markdown, commit.\n"
	     "Exit status: 2 bad usage or input, a failed test or an incomplete run;\n"
	     "1 a regression; 3 inconclusive, with --strict; otherwise 0.\n"
	     "Of bisect: 0 good, 1 bad, 125 skip, 128 abort.");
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

static int run_command(const struct options *options, int count, char *const *words)
{
	static int (*const COMMANDS[])(const struct job *) = {
		[COMMAND_MEASURE] = command_measure, [COMMAND_AGAINST] = command_measure,
		[COMMAND_REPORT] = command_report,   [COMMAND_BASELINE] = command_baseline,
		[COMMAND_LIST] = command_list,       [COMMAND_COMPARE] = command_compare,
		[COMMAND_AB] = command_ab,           [COMMAND_BISECT] = command_bisect,
		[COMMAND_FLEET] = command_fleet,     [COMMAND_PROFILE] = command_profile,
		[COMMAND_IMPORT] = command_import,   [COMMAND_HISTORY] = command_history,
	};
	const char *const root = environment_text("KINDEX_ROOT");
	const char *const results = environment_text("KINDEX_RESULTS");
	const char *const programs = environment_text("KINDEX_PROGRAMS");

	if (root == NULL || results == NULL || programs == NULL)
		die("start this program through Run, or through the installed kindex command");

	char *const baselines = text_format("%s/baselines", root);
	char *const line = command_line(count, words);
	const struct baseline_store store = {baselines, results};
	struct baseline *const baseline = open_baseline(
		&store, options->baseline != NULL ? options->baseline : DEFAULT_BASELINE);
	const struct job job = {options, command_name(), line, results, programs, store, baseline};
	const int status = COMMANDS[options->command](&job);

	baseline_free(baseline);
	free(line);
	free(baselines);
	return status;
}

static void choose_format(struct options *options)
{
	static const enum content CONTENTS[] = {
		[COMMAND_MEASURE] = CONTENT_REPORTS, [COMMAND_AGAINST] = CONTENT_COMPARISON,
		[COMMAND_REPORT] = CONTENT_REPORTS,  [COMMAND_COMPARE] = CONTENT_COMPARISON,
		[COMMAND_AB] = CONTENT_COMPARISON,   [COMMAND_BISECT] = CONTENT_BISECTION,
		[COMMAND_FLEET] = CONTENT_FLEET,     [COMMAND_PROFILE] = CONTENT_PROFILE,
		[COMMAND_HISTORY] = CONTENT_HISTORY,
	};

	options->format =
		options->format_name != NULL ? format_named(options->format_name) : &TEXT_FORMAT;
	if (options->format == NULL)
		die("--format takes %s, not '%s'", format_names(CONTENT_NONE),
		    options->format_name);
	if (!format_suits(options->format, CONTENTS[options->command]))
		die("--format %s does not go with %s", options->format->name,
		    options_command_name(options));
}

int main(int count, char **words)
{
	struct options options;
	int status = EXIT_SUCCESS;

	early_exit_aborts_bisection = options_may_bisect(count, words);
	atexit(abort_bisection_if_due);
	startup();
	options_parse(&options, COMMAND_MEASURE, count, words);
	choose_format(&options);
	if (options.help)
		print_help();
	else if (options.version)
		puts("kindex " KINDEX_VERSION);
	else
		status = run_command(&options, count, words);
	options_free(&options);
	close_output(stdout, "standard output");
	early_exit_aborts_bisection = false;
	return status;
}
