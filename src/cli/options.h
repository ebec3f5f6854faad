/* The command line, for kindex and kindex-measure alike. Bad usage ends the program. */
#ifndef KINDEX_OPTIONS_H
#define KINDEX_OPTIONS_H

#include "measure/target/target.h"
#include "model/settings.h"
#include "render/format.h"

enum command {
	COMMAND_MEASURE,
	COMMAND_AGAINST,
	COMMAND_MEASURE_ONLY, /* kindex-measure */
	COMMAND_REPORT,       /* from here on, each is named by the first operand */
	COMMAND_BASELINE,
	COMMAND_LIST,
	COMMAND_COMPARE,
	COMMAND_AB,
	COMMAND_BISECT,
	COMMAND_FLEET,
	COMMAND_PROFILE,
	COMMAND_IMPORT,
	COMMAND_HISTORY,
};

struct options {
	enum command command;
	struct settings settings; /* its names are the command's operands */
	const char *run_file;
	const char *baseline;
	const char *target;
	const char *against;
	const char *programs[2]; /* of the sides of `ab` */
	bool has_vs;
	size_t names_before_vs;
	double margin_percent; /* NAN if not given */
	double fail_over_percent;
	uint64_t max_time_ns;
	bool has_max_time;
	struct guest_options guest;
	uint64_t boots;        /* 0 if not given */
	double expect_percent; /* NAN if not given */
	const char *build;
	const char *nodes;
	const char *worker;
	uint64_t fanout; /* 0 if not given */
	bool strict;
	bool across_machines;
	const char *format_name;
	const struct format *format;
	enum detail detail;
	bool help;
	bool version;
};

/* `usual` is the command when the words name none. */
void options_parse(struct options *options, enum command usual, int count, char *const *words);
void options_free(struct options *options);

/* Whether the words could be a `bisect`, however wrong the rest of them is. */
bool options_may_bisect(int count, char *const *words);

/* A line for each option. */
void options_print_help(bool measure_only, FILE *out);

const char *options_command_name(const struct options *options);

#endif
