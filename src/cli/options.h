/* The command line, for kindex and kindex-measure alike. Bad usage ends the program. */
#ifndef KINDEX_OPTIONS_H
#define KINDEX_OPTIONS_H

#include "render/classic.h"
#include "schedule/settings.h"

enum command {
	COMMAND_MEASURE,
	COMMAND_MEASURE_ONLY, /* kindex-measure */
	COMMAND_REPORT,
	COMMAND_BASELINE,
	COMMAND_LIST,
};

enum format { FORMAT_TEXT, FORMAT_3_11, FORMAT_JSON };

struct options {
	enum command command;
	struct settings settings; /* its names are the command's operands */
	const char *run_file;
	const char *baseline;
	enum format format;
	enum detail detail;
	bool help;
	bool version;
};

/* `usual` is the command when the words name none. */
void options_parse(struct options *options, enum command usual, int count, char *const *words);
void options_free(struct options *options);

/* The options that `command` takes, a line each. */
void options_print_help(enum command command, FILE *out);

#endif
