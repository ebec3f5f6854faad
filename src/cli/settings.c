/* The options that say what is to be measured. */
#include "cli/options.h"

#include "base/files.h"
#include "base/number.h"
#include "base/text.h"
#include "model/derivations.h"
#include "model/known_tests.h"
#include "model/peers.h"
#include "stats/random.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_SAMPLES = 100000, LABEL_MAX_BYTES = 200, COMMAND_MAX_BYTES = 2000 };

#define DEFAULT_TIMEOUT_NS 20e9

static struct copy_count copy_count_in(const char *value)
{
	const bool sweep = text_equal(value, "sweep");
	struct copy_count count = {.per_cpu = sweep || text_ends_with(value, "x"),
				   .doubling = sweep};
	char *const digits = sweep ? text_copy("1")
				   : text_format("%.*s", (int)strlen(value) - count.per_cpu, value);

	parse_whole(digits, &count.number);
	free(digits);
	return count;
}

static double parse_copies(const struct option *option, const char *value)
{
	const uint64_t number = copy_count_in(value).number;

	if (number < 1 || number > RUN_MAX_COPIES)
		die("%s takes a number of copies from 1 up, or a multiple of the CPUs such as 2x, "
		    "or sweep, not '%s'",
		    option->name, value);
	return (double)number;
}

double parse_label(const struct option *option, const char *value)
{
	if (strchr(value, '/') != NULL || text_equal(value, ".") || text_equal(value, "..") ||
	    !text_is_printable(value) || strlen(value) > LABEL_MAX_BYTES)
		die("%s: a label names a folder: up to %d bytes of printable UTF-8 with no '/', "
		    "and not '.' or '..'",
		    option->name, LABEL_MAX_BYTES);
	return 0;
}

static double parse_shell_text(const struct option *option, const char *value)
{
	if (strlen(value) > COMMAND_MAX_BYTES)
		die("%s takes up to %d bytes (put a longer one in a script)", option->name,
		    COMMAND_MAX_BYTES);
	return 0;
}

static double parse_pattern(const struct option *option, const char *value)
{
	char cause[200];
	regex_t compiled;
	const int error = regcomp(&compiled, value, REG_EXTENDED);

	parse_shell_text(option, value);
	if (error != 0) {
		regerror(error, &compiled, cause, sizeof cause);
		die("%s takes an extended regular expression, and '%s' is none: %s", option->name,
		    value, cause);
	}
	regfree(&compiled);
	if (strstr(value, "\\d") != NULL || value[0] == '\0')
		die("%s takes a pattern as grep -E does, such as 'ops: ([0-9]+)', with no \\d",
		    option->name);
	return 0;
}

const struct option COPIES_OPTION = {"-c", "N",
				     "copies, 2x (twice the CPUs) or sweep; repeatable (1, 1x)",
				     .parse = parse_copies, .adds_up = true};
const struct option SAMPLES_OPTION = {"-i",
				      "N",
				      "samples of each test (default: its own; index: 10)",
				      parse_whole_option,
				      .low = 1,
				      .high = MOST_SAMPLES};
const struct option SAMPLE_TIME_OPTION = {
	"-t", "SECS", "length of a sample (default: its own; index: 0.5)", .parse = parse_seconds};
const struct option SLICE_OPTION = {"--slice", "MS", "length of a slice (default: each test's own)",
				    .parse = parse_milliseconds};
const struct option TIMEOUT_OPTION = {"--timeout", "SECS",
				      "a test has hung when it is this late (default: 20)",
				      .parse = parse_seconds};
const struct option BOOT_TIMEOUT_OPTION = {"--boot-timeout", "SECS",
					   "the longest that a boot may take (default: 600)",
					   .parse = parse_seconds};
const struct option SETTLE_OPTION = {"--settle", "SECS",
				     "wait this long after a reboot (default: until idle)",
				     .parse = parse_seconds_or_zero};
const struct option SEED_OPTION = {"--seed", "N", "repeat the order of slices of an earlier run",
				   parse_whole_option, .high = UINT32_MAX};
const struct option LABEL_OPTION = {
	"--label", "NAME", "name the run; kindex saves it in results/NAME/", .parse = parse_label};
const struct option WORKLOAD_OPTION = {"--command", "TEXT",
				       "also time this shell command: real, user and system",
				       parse_shell_text, .once = " (join commands with &&)"};
const struct option OPERATIONS_OPTION = {"--ops", "PATTERN",
					 "read its number of operations from its output",
					 parse_pattern, .once = ""};
const struct option PREPARE_OPTION = {"--prepare", "TEXT", "run this before each sample, untimed",
				      parse_shell_text, .once = " (join commands with &&)"};

const struct option THREADS_OPTION = {"--threads", .help = "the copies are threads of one process"};
const struct option UNIXBENCH_OPTION = {"--unixbench", "DIR",
					"also run this built UnixBench's Dhrystone and Whetstone",
					.once = ""};
const struct option WITH_OPTION = {"--with", "PATH",
				   .help = "take this along to a guest or another host; repeatable",
				   .adds_up = true};

const struct option MODULE_OPTION = {
	"--module", "FILE", .help = "load this module in a guest; repeatable", .adds_up = true};

static const char *program_lacking_in(const char *folder)
{
	for (size_t i = 0; i < KNOWN_TEST_COUNT; i++) {
		if (!text_equal(KNOWN_TESTS[i].suite, COMPILER_SUITE))
			continue;

		char *const path = text_format("%s/%s", folder, KNOWN_TESTS[i].name);
		const bool is_there = access(path, X_OK) == 0;

		free(path);
		if (!is_there)
			return KNOWN_TESTS[i].name;
	}
	return NULL;
}

/* People name the clone, its folder UnixBench, or the folder of the programs. */
static char *unixbench_programs(const char *given)
{
	static const char *const PLACES[] = {"pgms", "UnixBench/pgms", "."};
	const char *lacking = NULL;

	for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
		char *const path = text_format("%s/%s", given, PLACES[i]);
		char *const folder = program_lacking_in(path) == NULL ? realpath(path, NULL) : NULL;

		lacking = lacking != NULL ? lacking : program_lacking_in(path);
		free(path);
		if (folder != NULL)
			return folder;
	}
	die("--unixbench: %s has no pgms/%s (name UnixBench's folder, after make has run there)",
	    given, lacking);
}

void require_peers(const struct settings *settings)
{
	struct error error = {0};

	for (size_t i = 0; i < settings->name_count; i++)
		if (is_peer_test(settings->names[i]))
			free(peer_program(settings->names[i], settings->threads, &error));
	die_on(&error);
}

struct settings settings_of(const struct arguments *arguments)
{
	struct settings settings = {
		.names = arguments->operands,
		.name_count = arguments->operand_count,
		.samples = option_whole(arguments, &SAMPLES_OPTION),
		.sample_ns = option_whole(arguments, &SAMPLE_TIME_OPTION),
		.slice_ns = option_whole(arguments, &SLICE_OPTION),
		.timeout_ns =
			(uint64_t)option_number(arguments, &TIMEOUT_OPTION, DEFAULT_TIMEOUT_NS),
		.boot_timeout_ns = option_whole(arguments, &BOOT_TIMEOUT_OPTION),
		.settle_ns = option_whole(arguments, &SETTLE_OPTION),
		.has_settle = option_given(arguments, &SETTLE_OPTION) != NULL,
		.has_timeout = option_given(arguments, &TIMEOUT_OPTION) != NULL,
		.command = option_text(arguments, &WORKLOAD_OPTION),
		.operations = option_text(arguments, &OPERATIONS_OPTION),
		.prepare = option_text(arguments, &PREPARE_OPTION),
		.seed = (uint64_t)option_number(arguments, &SEED_OPTION,
						(double)(random_fresh() & UINT32_MAX)),
		.label = option_text(arguments, &LABEL_OPTION),
		.command_in_copies = option_given(arguments, &COPIES_OPTION) != NULL,
		.threads = option_given(arguments, &THREADS_OPTION) != NULL,
		.quiet = option_given(arguments, &QUIET_OPTION) != NULL,
	};

	for (size_t i = 0; i < arguments->given_count; i++)
		if (text_equal(arguments->given[i].name, COPIES_OPTION.name))
			*APPEND(settings.copy_counts, settings.copy_count_count) =
				copy_count_in(arguments->given[i].text);
	for (size_t i = 0; i < arguments->given_count; i++)
		if (text_equal(arguments->given[i].name, WITH_OPTION.name))
			*APPEND(settings.carried, settings.carried_count) =
				arguments->given[i].text;
	for (size_t i = 0; i < arguments->given_count; i++)
		if (text_equal(arguments->given[i].name, MODULE_OPTION.name))
			*APPEND(settings.modules, settings.module_count) = arguments->given[i].text;
	if (option_text(arguments, &UNIXBENCH_OPTION) != NULL)
		settings.unixbench = unixbench_programs(option_text(arguments, &UNIXBENCH_OPTION));
	if (settings.threads && (settings.command != NULL || settings.unixbench != NULL))
		die("--threads does not go with %s, which runs other programs",
		    settings.command != NULL ? "--command" : "--unixbench");
	if (settings.copy_count_count > RUN_MAX_NAMES)
		die("%s can be given at most %d times", COPIES_OPTION.name, RUN_MAX_NAMES);
	if (settings.operations != NULL && settings.command == NULL)
		die("--ops needs --command");
	return settings;
}

void settings_free(const struct settings *settings)
{
	free(settings->copy_counts);
	free(settings->carried);
	free(settings->modules);
	free(settings->unixbench);
}
