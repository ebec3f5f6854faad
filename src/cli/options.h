/* The command line, for kindex and kindex-measure alike. Bad usage ends the program. */
#ifndef KINDEX_CLI_OPTIONS_H
#define KINDEX_CLI_OPTIONS_H

#include "model/settings.h"
#include "render/format.h"

/* Two commands may each have an option of one name. Then both take a value, or neither. */
struct option {
	const char *name;
	const char *value_name; /* NULL for a flag */
	const char *help;
	/* Optional. Refuses a bad value, and gives the number in a good one. */
	double (*parse)(const struct option *option, const char *value);
	double low; /* for parse_whole_option */
	double high;
	const char *once; /* if it may be given only once: "", or advice that begins with a space */
	bool adds_up; /* each time that it is given; otherwise the last value wins, and that is said
		       */
};

/* From `low` to `high`. */
double parse_whole_option(const struct option *option, const char *value);

/* These give nanoseconds. */
double parse_seconds_or_zero(const struct option *option, const char *value);
double parse_seconds(const struct option *option, const char *value);
double parse_milliseconds(const struct option *option, const char *value);

double parse_percent_or_zero(const struct option *option, const char *value);
double parse_percent(const struct option *option, const char *value);

struct job;

/* A command is one of these, and a row of commands.def. */
struct command {
	const char *name;     /* the word that asks for it, or NULL */
	const char *title;    /* for messages, in place of the name */
	const char *operands; /* this and the next two are for --help */
	const char *summary;
	const char *statuses; /* NULL if they are only 0 and 2 */
	const struct option *const
		*options;                  /* up to a NULL; -q, --help and --version come on top */
	enum content content;              /* what it prints, and so which formats it takes */
	int (*run)(const struct job *job); /* gives the exit status */

	/* The rest is optional. */
	const struct option *chosen_by; /* turns the first command of the table into this one */
	bool reads_standard_input;      /* so that "-" is an operand */
	bool takes_targets;
	bool takes_tests;   /* after any targets, and so also FILE.c */
	int trouble_status; /* in place of EXIT_TROUBLE, when the program ends early */
};

/* For messages. */
const char *command_title(const struct command *command);

struct arguments {
	const struct command *command;
	const char **operands;
	size_t operand_count;
	struct given_option {
		const char *name;
		const char *text; /* "" for a flag */
		double number;
		size_t operands_before;
	} * given;
	size_t given_count;
};

/* `commands` ends with NULL. Its first is the command when the words name none. */
struct arguments arguments_parse(const struct command *const *commands, int count,
				 char *const *words);
void arguments_free(struct arguments *arguments);

/* The command that the words seem to name, however wrong the rest of them is. */
const struct command *command_hinted(const struct command *const *commands, int count,
				     char *const *words);

/* Where an option was given several times, these are of the last. The first two may give NULL. */
const struct given_option *option_given(const struct arguments *arguments,
					const struct option *option);
const char *option_text(const struct arguments *arguments, const struct option *option);
double option_number(const struct arguments *arguments, const struct option *option,
		     double otherwise);
uint64_t option_whole(const struct arguments *arguments, const struct option *option); /* or 0 */

/* All that a command takes, on the heap. The last has no name. */
struct option *options_of(const struct command *command);

/* A line of --help. */
void print_option(const struct option *option, const char *prefix);

#define VERSION_LINE "kindex " KINDEX_VERSION

extern const struct option QUIET_OPTION, HELP_OPTION, VERSION_OPTION;

/* In a command's list, it stands for an option for each kind of count. */
extern const struct option COUNT_OPTIONS;

/* settings.c: what is to be measured. */
extern const struct option COPIES_OPTION, SAMPLES_OPTION, SAMPLE_TIME_OPTION, SLICE_OPTION,
	TIMEOUT_OPTION, SEED_OPTION, LABEL_OPTION, THREADS_OPTION, WORKLOAD_OPTION,
	OPERATIONS_OPTION, PREPARE_OPTION, UNIXBENCH_OPTION, WITH_OPTION, MODULE_OPTION,
	BOOT_TIMEOUT_OPTION, SETTLE_OPTION;

#define MEASURING_OPTIONS                                                                          \
	&COPIES_OPTION, &SAMPLES_OPTION, &SAMPLE_TIME_OPTION, &SLICE_OPTION, &TIMEOUT_OPTION,      \
		&SEED_OPTION, &LABEL_OPTION, &THREADS_OPTION
#define WORKLOAD_OPTIONS &WORKLOAD_OPTION, &OPERATIONS_OPTION, &PREPARE_OPTION, &UNIXBENCH_OPTION

double parse_label(const struct option *option, const char *value);

/* Its names are the operands. */
struct settings settings_of(const struct arguments *arguments);
void require_peers(const struct settings *settings); /* to be installed */
void settings_free(const struct settings *settings);

#endif
