#include "cli/options.h"

#include "base/clock.h"
#include "base/number.h"
#include "base/text.h"
#include "run/format.h"
#include "stats/random.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_SAMPLES = 10, MOST_SAMPLES = 100000, LABEL_MAX_BYTES = 200 };

#define DEFAULT_SAMPLE_NS (500 * NS_PER_MS)
#define DEFAULT_TIMEOUT_NS (20 * NS_PER_SECOND)
#define SHORTEST_NS NS_PER_MS
#define LONGEST_NS (86400 * NS_PER_SECOND)

enum {
	FOR_MEASURE = 1 << COMMAND_MEASURE,
	FOR_MEASURING = FOR_MEASURE | 1 << COMMAND_MEASURE_ONLY,
	FOR_REPORTING = FOR_MEASURE | 1 << COMMAND_REPORT,
	FOR_ALL = 0xffff,
};

static const char *const COMMAND_NAMES[] = {
	[COMMAND_REPORT] = "report",
	[COMMAND_BASELINE] = "baseline",
	[COMMAND_LIST] = "list",
};

static uint64_t whole_option(const char *name, const char *value, uint64_t low, uint64_t high)
{
	uint64_t number = 0;

	if (!parse_whole(value, &number) || number < low || number > high)
		die("%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", name, low,
		    high, value);
	return number;
}

static uint64_t time_option(const char *name, const char *value, uint64_t unit_ns)
{
	const double low = (double)SHORTEST_NS / (double)unit_ns;
	const double high = (double)LONGEST_NS / (double)unit_ns;
	double number = 0;

	if (!parse_real(value, &number) || number < low || number > high)
		die("%s takes %s from %g to %.0f, not '%s'", name,
		    unit_ns == NS_PER_MS ? "milliseconds" : "seconds", low, high, value);
	return (uint64_t)(number * 1e-3 * (double)unit_ns + 1e-3) * NS_PER_US;
}

static void set_copies(struct options *options, const char *value)
{
	struct settings *const settings = &options->settings;
	struct copy_count count = {.per_cpu = text_ends_with(value, "x")};
	char *const digits = text_format("%.*s", (int)strlen(value) - count.per_cpu, value);

	if (!parse_whole(digits, &count.number) || count.number < 1 ||
	    count.number > RUN_MAX_COPIES)
		die("-c takes a number of copies from 1 up, or a multiple of the CPUs such as 2x, "
		    "not '%s'",
		    value);
	if (settings->copy_count_count == RUN_MAX_NAMES)
		die("-c can be given at most %d times", RUN_MAX_NAMES);
	free(digits);
	*APPEND(settings->copy_counts, settings->copy_count_count) = count;
}

static void set_samples(struct options *options, const char *value)
{
	options->settings.samples = whole_option("-i", value, 1, MOST_SAMPLES);
}

static void set_sample_time(struct options *options, const char *value)
{
	options->settings.sample_ns = time_option("-t", value, NS_PER_SECOND);
}

static void set_slice(struct options *options, const char *value)
{
	options->settings.slice_ns = time_option("--slice", value, NS_PER_MS);
}

static void set_timeout(struct options *options, const char *value)
{
	options->settings.timeout_ns = time_option("--timeout", value, NS_PER_SECOND);
}

static void set_seed(struct options *options, const char *value)
{
	options->settings.seed = whole_option("--seed", value, 0, UINT32_MAX);
}

static void set_label(struct options *options, const char *value)
{
	if (strchr(value, '/') != NULL || text_equal(value, ".") || text_equal(value, "..") ||
	    !text_is_printable(value) || strlen(value) > LABEL_MAX_BYTES)
		die("a label names a folder: up to %d bytes of printable UTF-8 with no '/', and "
		    "not "
		    "'.' or '..'",
		    LABEL_MAX_BYTES);
	options->settings.label = value;
}

static void set_run_file(struct options *options, const char *value)
{
	options->run_file = value;
}

static void set_baseline(struct options *options, const char *value)
{
	options->baseline = value;
}

static void set_format(struct options *options, const char *value)
{
	static const char *const NAMES[] = {
		[FORMAT_TEXT] = "text", [FORMAT_3_11] = "3.11", [FORMAT_JSON] = "json"};

	for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
		if (text_equal(value, NAMES[i])) {
			options->format = (enum format)i;
			return;
		}
	}
	die("--format takes text, 3.11 or json, not '%s'", value);
}

/* An option with no value is handed its own name. */
static void set_flag(struct options *options, const char *name)
{
	options->settings.quiet |= text_equal(name, "-q");
	options->help |= text_equal(name, "--help");
	options->version |= text_equal(name, "--version");
	if (text_equal(name, "-b") || text_equal(name, "-v"))
		options->detail = text_equal(name, "-b") ? DETAIL_BRIEF : DETAIL_FULL;
}

static const struct option {
	const char *name;
	const char *value_name;
	uint32_t commands;
	void (*set)(struct options *options, const char *value);
	const char *help;
} OPTIONS[] = {
	{"-c", "N", FOR_MEASURING, set_copies,
	 "copies; repeatable; 2x is twice the CPUs (default: 1 and 1x)"},
	{"-i", "N", FOR_MEASURING, set_samples, "samples of each test (default: 10)"},
	{"-t", "SECS", FOR_MEASURING, set_sample_time, "length of a sample (default: 0.5)"},
	{"--slice", "MS", FOR_MEASURING, set_slice, "length of a slice (default: each test's own)"},
	{"--timeout", "SECS", FOR_MEASURING, set_timeout,
	 "a test has hung when it is this late (default: 20)"},
	{"--seed", "N", FOR_MEASURING, set_seed, "repeat the order of slices of an earlier run"},
	{"--label", "NAME", FOR_MEASURING, set_label,
	 "name the run; kindex saves it in results/NAME/"},
	{"-o", "FILE", FOR_MEASURE, set_run_file,
	 "write the run file here, and nothing in results/"},
	{"--baseline", "B", FOR_REPORTING, set_baseline,
	 "a name, baseline file, run file or index.base (default: george)"},
	{"--format", "F", FOR_REPORTING, set_format, "text, 3.11 or json (default: text)"},
	{"-b", NULL, FOR_REPORTING, set_flag, "a brief description of the machine"},
	{"-v", NULL, FOR_REPORTING, set_flag, "all that is known of the machine"},
	{"-q", NULL, FOR_ALL, set_flag, "no progress"},
	{"--help", NULL, FOR_ALL, set_flag, "print this"},
	{"--version", NULL, FOR_ALL, set_flag, "print the version"},
};

/* Also takes -c4 and --format=json, and then sets `value`. */
static const struct option *find_option(const char *word, const char **value)
{
	const char *nearest = OPTIONS[0].name;

	if (text_equal(word, "-h"))
		word = "--help";
	for (size_t i = 0; i < COUNT_OF(OPTIONS); i++) {
		const struct option *const option = &OPTIONS[i];
		const size_t length = strlen(option->name);
		const bool is_long = option->name[1] == '-';

		if (text_equal(word, option->name))
			return option;
		if (option->value_name != NULL && text_starts_with(word, option->name) &&
		    (!is_long || word[length] == '=')) {
			*value = word + length + is_long;
			return option;
		}
		if (text_distance(word, option->name) < text_distance(word, nearest))
			nearest = option->name;
	}
	die("unknown option '%s' (the nearest is %s; --help shows them all)", word, nearest);
}

static void add_operand(struct options *options, const char *word, bool may_be_command)
{
	struct settings *const settings = &options->settings;

	if (may_be_command && options->command == COMMAND_MEASURE && settings->name_count == 0) {
		for (size_t i = 0; i < COUNT_OF(COMMAND_NAMES); i++) {
			if (text_equal(word, COMMAND_NAMES[i])) {
				options->command = (enum command)i;
				return;
			}
		}
	}
	*APPEND(settings->names, settings->name_count) = word;
}

static uint64_t fresh_seed(void)
{
	uint64_t state = clock_now_ns() ^ (uint64_t)getpid() << 32;

	return random_next(&state) & UINT32_MAX;
}

void options_parse(struct options *options, enum command usual, int count, char *const *words)
{
	bool given[COUNT_OF(OPTIONS)] = {false};
	bool options_ended = false;

	*options = (struct options){
		.command = usual,
		.settings = {.samples = DEFAULT_SAMPLES,
			     .sample_ns = DEFAULT_SAMPLE_NS,
			     .timeout_ns = DEFAULT_TIMEOUT_NS,
			     .seed = fresh_seed()},
	};
	for (int i = 1; i < count; i++) {
		if (options_ended || words[i][0] != '-') {
			add_operand(options, words[i], !options_ended);
			continue;
		}
		options_ended = text_equal(words[i], "--");
		if (options_ended)
			continue;

		const char *value = NULL;
		const struct option *const option = find_option(words[i], &value);

		if (value == NULL)
			value = option->value_name == NULL ? option->name
				: i + 1 < count            ? words[++i]
							   : "";
		if (*value == '\0')
			die("%s needs a value: %s %s", option->name, option->name,
			    option->value_name);
		option->set(options, value);
		given[option - OPTIONS] = true;
	}
	for (size_t i = 0; i < COUNT_OF(OPTIONS); i++)
		if (given[i] && (OPTIONS[i].commands & 1U << options->command) == 0)
			die("%s does not go with %s", OPTIONS[i].name,
			    usual == COMMAND_MEASURE ? COMMAND_NAMES[options->command]
						     : "kindex-measure");
}

void options_free(struct options *options)
{
	free(options->settings.names);
	free(options->settings.copy_counts);
}

void options_print_help(enum command command, FILE *out)
{
	enum { NAME_COLUMNS = 14 };

	for (size_t i = 0; i < COUNT_OF(OPTIONS); i++)
		if ((OPTIONS[i].commands & 1U << command) != 0)
			fprintf(out, "  %s %-*s %s\n", OPTIONS[i].name,
				NAME_COLUMNS - (int)strlen(OPTIONS[i].name),
				OPTIONS[i].value_name != NULL ? OPTIONS[i].value_name : "",
				OPTIONS[i].help);
}
