#include "cli/options.h"

#include "base/clock.h"
#include "base/number.h"
#include "base/text.h"
#include "cli/option_table.h"
#include "stats/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DEFAULT_TIMEOUT_NS (20 * NS_PER_SECOND)
#define DEFAULT_MAX_TIME_NS (180 * NS_PER_SECOND)

static const char *const COMMAND_NAMES[] = {
	[COMMAND_MEASURE] = "a plain run",
	[COMMAND_AGAINST] = "--against",
	[COMMAND_MEASURE_ONLY] = "kindex-measure",
	[COMMAND_REPORT] = "report",
	[COMMAND_BASELINE] = "baseline",
	[COMMAND_LIST] = "list",
	[COMMAND_COMPARE] = "compare",
	[COMMAND_AB] = "ab",
	[COMMAND_BISECT] = "bisect",
	[COMMAND_FLEET] = "fleet",
	[COMMAND_PROFILE] = "profile",
	[COMMAND_IMPORT] = "import",
	[COMMAND_HISTORY] = "history",
};

/* Also takes -c4 and --format=json, and then sets `value`. */
static const struct option *find_option(const char *word, const char **value)
{
	const char *nearest = OPTIONS[0].name;

	if (text_equal(word, "-h"))
		word = "--help";
	for (size_t i = 0; i < OPTION_COUNT; i++) {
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
		for (size_t i = COMMAND_REPORT; i < COUNT_OF(COMMAND_NAMES); i++) {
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

/* `given` has a bit for each option. */
static void check_against_command(struct options *options, uint64_t given)
{
	if (options->command == COMMAND_MEASURE && options->against != NULL)
		options->command = COMMAND_AGAINST;

	const enum command command = options->command;

	for (size_t i = 0; i < OPTION_COUNT; i++)
		if ((given >> i & 1) != 0 && (OPTIONS[i].commands & 1U << command) == 0)
			die("%s does not go with %s", OPTIONS[i].name, COMMAND_NAMES[command]);
	if (options->settings.prepare != NULL && options->settings.command == NULL)
		die("--prepare needs --command");
}

const char *options_command_name(const struct options *options)
{
	return COMMAND_NAMES[options->command];
}

void options_parse(struct options *options, enum command usual, int count, char *const *words)
{
	uint64_t given = 0;
	bool options_ended = false;

	*options = (struct options){
		.command = usual,
		.settings = {.timeout_ns = DEFAULT_TIMEOUT_NS, .seed = fresh_seed()},
		.margin_percent = NAN,
		.expect_percent = NAN,
		.fail_over_percent = INFINITY,
		.max_time_ns = DEFAULT_MAX_TIME_NS,
	};
	for (int i = 1; i < count; i++) {
		if (options_ended || words[i][0] != '-' ||
		    (words[i][1] == '\0' && options->command == COMMAND_IMPORT)) {
			add_operand(options, words[i], !options_ended);
			continue;
		}
		options_ended = text_equal(words[i], "--");
		if (options_ended)
			continue;

		const char *value = NULL;
		const struct option *const option = find_option(words[i], &value);

		if (value == NULL && option->value_name != NULL)
			value = i + 1 < count ? words[++i] : "";
		if (text_equal(value, ""))
			die("%s needs a value: %s %s", option->name, option->name,
			    option->value_name);
		option->set(options, option->name, value);
		given |= UINT64_C(1) << (option - OPTIONS);
	}
	check_against_command(options, given);
}

static bool takes_value(const char *word)
{
	for (size_t i = 0; i < OPTION_COUNT; i++)
		if (text_equal(word, OPTIONS[i].name))
			return OPTIONS[i].value_name != NULL;
	return false;
}

bool options_may_bisect(int count, char *const *words)
{
	for (int i = 1; i < count; i += 1 + takes_value(words[i]))
		for (size_t command = COMMAND_REPORT; command < COUNT_OF(COMMAND_NAMES); command++)
			if (text_equal(words[i], COMMAND_NAMES[command]))
				return command == COMMAND_BISECT;
	return false;
}

void options_free(struct options *options)
{
	free(options->settings.names);
	free(options->settings.copy_counts);
}

void options_print_help(bool measure_only, FILE *out)
{
	enum { NAME_COLUMNS = 17 };

	for (size_t i = 0; i < OPTION_COUNT; i++)
		if (!measure_only || (OPTIONS[i].commands & 1U << COMMAND_MEASURE_ONLY) != 0)
			fprintf(out, "  %s %-*s %s\n", OPTIONS[i].name,
				NAME_COLUMNS - (int)strlen(OPTIONS[i].name),
				OPTIONS[i].value_name != NULL ? OPTIONS[i].value_name : "",
				OPTIONS[i].help);
}
