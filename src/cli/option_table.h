/* Each option: its name, the commands that take it, and how its value is checked. */
#ifndef KINDEX_OPTION_TABLE_H
#define KINDEX_OPTION_TABLE_H

#include "cli/options.h"

struct option {
	const char *name;
	const char *value_name; /* NULL for a flag */
	uint32_t commands;      /* a bit for each */
	void (*set)(struct options *options, const char *name, const char *value);
	const char *help;
};

extern const struct option OPTIONS[];
extern const size_t OPTION_COUNT;

#endif
