#include "cli/option_table.h"

#include "base/number.h"
#include "base/text.h"
#include "model/run/run.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_SAMPLES = 100000, LABEL_MAX_BYTES = 200, COMMAND_MAX_BYTES = 2000 };
enum {
	MOST_BOOTS = 1000,
	MOST_GUEST_CPUS = 255,
	LEAST_MEMORY_MB = 16,
	MOST_MEMORY_MB = 1 << 22,
	MOST_FANOUT = 100000
};

#define SHORTEST_NS NS_PER_MS
#define LONGEST_NS (86400 * NS_PER_SECOND)

enum {
	FOR_RUN = 1 << COMMAND_MEASURE | 1 << COMMAND_AGAINST,
	FOR_BISECT = 1 << COMMAND_BISECT,
	FOR_FLEET = 1 << COMMAND_FLEET,

	FOR_IMPORT = 1 << COMMAND_IMPORT,
	FOR_HISTORY = 1 << COMMAND_HISTORY,
	FOR_PROFILE = 1 << COMMAND_PROFILE,
	FOR_AB = 1 << COMMAND_AB | FOR_BISECT,
	FOR_GUESTS = FOR_RUN | FOR_AB,
	FOR_SAVING = FOR_RUN | FOR_AB | FOR_FLEET,
	FOR_MEASURING = FOR_SAVING | 1 << COMMAND_MEASURE_ONLY,
	FOR_JUDGING = 1 << COMMAND_AGAINST | 1 << COMMAND_COMPARE | FOR_AB,
	FOR_STATUS = FOR_JUDGING & ~FOR_BISECT,
	FOR_REPORTING = FOR_SAVING | FOR_JUDGING | 1 << COMMAND_REPORT,
	FOR_ALL = 0xffff,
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

static void set_copies(struct options *options, const char *name, const char *value)
{
	struct settings *const settings = &options->settings;
	const bool sweep = text_equal(value, "sweep");
	struct copy_count count = {.per_cpu = sweep || text_ends_with(value, "x"),
				   .doubling = sweep};
	char *const digits = sweep ? text_copy("1")
				   : text_format("%.*s", (int)strlen(value) - count.per_cpu, value);

	if (!parse_whole(digits, &count.number) || count.number < 1 ||
	    count.number > RUN_MAX_COPIES)
		die("%s takes a number of copies from 1 up, or a multiple of the CPUs such as 2x, "
		    "or sweep, not '%s'",
		    name, value);
	if (settings->copy_count_count == RUN_MAX_NAMES)
		die("%s can be given at most %d times", name, RUN_MAX_NAMES);
	free(digits);
	settings->command_in_copies = true;
	*APPEND(settings->copy_counts, settings->copy_count_count) = count;
}

static void set_label(struct options *options, const char *name, const char *value)
{
	if (strchr(value, '/') != NULL || text_equal(value, ".") || text_equal(value, "..") ||
	    !text_is_printable(value) || strlen(value) > LABEL_MAX_BYTES)
		die("%s: a label names a folder: up to %d bytes of printable UTF-8 with no '/', "
		    "and "
		    "not "
		    "'.' or '..'",
		    name, LABEL_MAX_BYTES);
	options->settings.label = value;
}

static void set_whole(struct options *options, const char *name, const char *value)
{
	if (text_equal(name, "-i"))
		options->settings.samples = whole_option(name, value, 1, MOST_SAMPLES);
	else if (text_equal(name, "--boots"))
		options->boots = whole_option(name, value, 1, MOST_BOOTS);
	else if (text_equal(name, "--cpus"))
		options->guest.cpus = whole_option(name, value, 1, MOST_GUEST_CPUS);
	else if (text_equal(name, "--fanout"))
		options->fanout = whole_option(name, value, 1, MOST_FANOUT);
	else
		options->settings.seed = whole_option(name, value, 0, UINT32_MAX);
}

static void set_memory(struct options *options, const char *name, const char *value)
{
	const size_t digits = strspn(value, "0123456789");
	const bool in_gb = strcasecmp(value + digits, "G") == 0;
	char *const number = text_format("%.*s", (int)digits, value);
	uint64_t size = 0;

	if (!parse_whole(number, &size) || size > MOST_MEMORY_MB ||
	    !(in_gb || value[digits] == '\0' || strcasecmp(value + digits, "M") == 0) ||
	    (in_gb ? size * 1024 : size) < LEAST_MEMORY_MB)
		die("%s takes megabytes from %d up, or a size such as 2G, not '%s'", name,
		    LEAST_MEMORY_MB, value);
	options->guest.memory_mb = in_gb ? size * 1024 : size;
	free(number);
}

static void set_accelerator(struct options *options, const char *name, const char *value)
{
	if (!text_equal(value, "kvm") && !text_equal(value, "tcg"))
		die("%s takes kvm or tcg, not '%s'", name, value);
	options->guest.accelerator = text_equal(value, "kvm") ? ACCEL_KVM : ACCEL_TCG;
}

static void set_time(struct options *options, const char *name, const char *value)
{
	options->settings.has_timeout |= text_equal(name, "--timeout");
	options->has_max_time |= text_equal(name, "--max-time");
	if (text_equal(name, "-t"))
		options->settings.sample_ns = time_option(name, value, NS_PER_SECOND);
	else if (text_equal(name, "--slice"))
		options->settings.slice_ns = time_option(name, value, NS_PER_MS);
	else if (text_equal(name, "--timeout"))
		options->settings.timeout_ns = time_option(name, value, NS_PER_SECOND);
	else
		options->max_time_ns =
			text_equal(value, "0") ? 0 : time_option(name, value, NS_PER_SECOND);
}

static void set_percent(struct options *options, const char *name, const char *value)
{
	const bool allows_zero = text_equal(name, "--fail-over");
	double percent = 0;

	if (!parse_real(value, &percent) || percent >= 100 || (!allows_zero && percent == 0))
		die("%s takes a percentage %s 0 and below 100, such as 2.5, not '%s'", name,
		    allows_zero ? "from" : "above", value);
	if (allows_zero)
		options->fail_over_percent = percent;
	else if (text_equal(name, "--margin"))
		options->margin_percent = percent;
	else
		options->expect_percent = percent;
}

static void set_word(struct options *options, const char *name, const char *value)
{
	if (text_equal(name, "-o"))
		options->run_file = value;
	else if (text_equal(name, "--baseline"))
		options->baseline = value;
	else if (text_equal(name, "--on"))
		options->target = value;
	else if (text_equal(name, "--against"))
		options->against = value;
	else if (text_equal(name, "--build"))
		options->build = value;
	else if (text_equal(name, "--worker"))
		options->worker = value;
	else
		options->programs[text_equal(name, "--pgms-b")] = value;
}

static void set_command(struct options *options, const char *name, const char *value)
{
	const char **const text = text_equal(name, "--command") ? &options->settings.command
								: &options->settings.prepare;

	if (*text != NULL)
		die("%s can be given only once (join commands with &&)", name);
	if (strlen(value) > COMMAND_MAX_BYTES)
		die("%s takes up to %d bytes (put a longer one in a script)", name,
		    COMMAND_MAX_BYTES);
	*text = value;
}

static void set_nodes(struct options *options, const char *name, const char *value)
{
	if (options->nodes != NULL)
		die("%s can be given only once (join the sets with a comma)", name);
	options->nodes = value;
}

static void set_format(struct options *options, const char *name, const char *value)
{
	(void)name;
	options->format_name = value;
}

static void set_flag(struct options *options, const char *name, const char *value)
{
	(void)value;
	options->settings.quiet |= text_equal(name, "-q");
	if (text_equal(name, "--count"))
		options->guest.count = kind_named("counted");
	options->strict |= text_equal(name, "--strict");
	options->across_machines |= text_equal(name, "--across-machines");
	options->help |= text_equal(name, "--help");
	options->version |= text_equal(name, "--version");
	if (text_equal(name, "-b") || text_equal(name, "-v"))
		options->detail = text_equal(name, "-b") ? DETAIL_BRIEF : DETAIL_FULL;
}

static void set_vs(struct options *options, const char *name, const char *value)
{
	(void)value;
	if (options->has_vs)
		die("%s can be given only once", name);
	options->has_vs = true;
	options->names_before_vs = options->settings.name_count;
}

const struct option OPTIONS[] = {
	{"-c", "N", FOR_MEASURING, set_copies,
	 "copies, 2x (twice the CPUs) or sweep; repeatable (1, 1x)"},
	{"-i", "N", FOR_MEASURING, set_whole,
	 "samples of each test (default: its suite's; index: 10)"},
	{"-t", "SECS", FOR_MEASURING | FOR_PROFILE, set_time,
	 "length of a sample (default: its suite's; index: 0.5)"},
	{"--slice", "MS", FOR_MEASURING, set_time, "length of a slice (default: each test's own)"},
	{"--timeout", "SECS", FOR_MEASURING, set_time,
	 "a test has hung when it is this late (default: 20)"},
	{"--seed", "N", FOR_MEASURING, set_whole, "repeat the order of slices of an earlier run"},
	{"--label", "NAME", FOR_MEASURING | FOR_IMPORT, set_label,
	 "name the run; kindex saves it in results/NAME/"},
	{"-o", "FILE", FOR_SAVING | FOR_PROFILE | FOR_IMPORT, set_word,
	 "the run or profile to write; fleet, import: the folder"},
	{"--command", "TEXT", FOR_RUN | FOR_AB | 1 << COMMAND_MEASURE_ONLY, set_command,
	 "also time this shell command: real, user and system"},
	{"--prepare", "TEXT", FOR_RUN | FOR_AB | 1 << COMMAND_MEASURE_ONLY, set_command,
	 "run this before each run of it, untimed"},
	{"--on", "TARGET", FOR_RUN, set_word, "where to measure (default: local)"},
	{"--against", "OLD", FOR_RUN, set_word,
	 "repeat that run's tests and settings, then compare"},
	{"--baseline", "B", FOR_REPORTING | FOR_IMPORT, set_word,
	 "a name, file, run or index.base (default: george)"},
	{"--format", "F", FOR_REPORTING | FOR_PROFILE | FOR_HISTORY, set_format,
	 "text (the default), json, or one of those below"},
	{"--margin", "PCT", FOR_JUDGING, set_percent,
	 "a change smaller than this is none (default: 2)"},
	{"--fail-over", "PCT", FOR_STATUS, set_percent,
	 "also fail on any estimated loss beyond this"},
	{"--strict", NULL, FOR_STATUS, set_flag, "exit with 3 when the verdict is inconclusive"},
	{"--across-machines", NULL, FOR_JUDGING, set_flag, "judge runs from different CPU models"},
	{"--vs", NULL, 1 << COMMAND_COMPARE, set_vs,
	 "compare: parts several old runs from several new ones"},
	{"--max-time", "SECS", FOR_AB | FOR_FLEET, set_time,
	 "ab: limit for undecided tests (180); fleet: for a host"},
	{"--pgms-a", "DIR", FOR_AB, set_word, "ab: side A's own build, at a path on its target"},
	{"--pgms-b", "DIR", FOR_AB, set_word, "ab: side B's"},
	{"--count", NULL, FOR_GUESTS, set_flag, "kernel: count instructions, in place of timing"},
	{"--boots", "N", FOR_AB, set_whole, "kernel: boots a side (default: 6; counted: 3)"},
	{"--cpus", "N", FOR_GUESTS, set_whole, "kernel: the guest's CPUs (default: 2)"},
	{"--memory", "MB", FOR_GUESTS, set_memory, "kernel: the guest's memory (default: 512)"},
	{"--accel", "A", FOR_GUESTS, set_accelerator,
	 "kernel: kvm or tcg (default: kvm if there is one)"},
	{"--expect", "PCT", FOR_BISECT, set_percent,
	 "bisect: the loss that is hunted (default: twice the margin)"},
	{"--build", "COMMAND", FOR_BISECT, set_word,
	 "bisect: run this first, and skip if it fails"},
	{"-w", "NODES", FOR_FLEET, set_nodes, "fleet: the hosts, such as 'node[1-50]'"},
	{"--worker", "NAME", FOR_FLEET, set_word, "fleet: ClusterShell's worker (default: ssh)"},
	{"--fanout", "N", FOR_FLEET, set_whole, "fleet: hosts at a time (default: ClusterShell's)"},
	{"-b", NULL, FOR_REPORTING, set_flag, "a brief description of the machine"},
	{"-v", NULL, FOR_REPORTING | FOR_PROFILE, set_flag,
	 "all that is known of the machine; profile: every function"},
	{"-q", NULL, FOR_ALL, set_flag, "no progress"},
	{"--help", NULL, FOR_ALL, set_flag, "print this"},
	{"--version", NULL, FOR_ALL, set_flag, "print the version"},
};

const size_t OPTION_COUNT = COUNT_OF(OPTIONS);
