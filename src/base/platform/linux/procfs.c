#include "base/platform/linux/linux.h"

#include "base/base.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PROCFS_LINE_BYTES = 8192 };

char *procfs_line(const char *folder, const char *name)
{
	char *const path = text_format("%s/%s", folder, name);
	FILE *const file = fopen(path, "re");
	char line[PROCFS_LINE_BYTES];

	free(path);
	if (file == NULL)
		return NULL;

	const bool found = fgets(line, sizeof line, file) != NULL;

	fclose(file);
	return found ? text_copy(text_trim(line)) : NULL;
}

char *procfs_value(const char *path, const char *key)
{
	FILE *const file = fopen(path, "re");
	char line[PROCFS_LINE_BYTES];
	char *value = NULL;

	if (file == NULL)
		return NULL;
	while (value == NULL && fgets(line, sizeof line, file) != NULL) {
		char *const colon = strchr(line, ':');

		if (colon == NULL)
			continue;
		*colon = '\0';
		if (text_equal(text_trim(line), key))
			value = text_copy(text_trim(colon + 1));
	}
	fclose(file);
	return value;
}

double procfs_number(const char *folder, const char *name, size_t position)
{
	char *const line = procfs_line(folder, name);
	char *rest = NULL;
	const char *word = line != NULL ? strtok_r(line, " ", &rest) : NULL;
	double number = NAN;

	for (; word != NULL && position > 0; position--)
		word = strtok_r(NULL, " ", &rest);
	if (word != NULL)
		parse_real(word, &number);
	free(line);
	return number;
}

bool procfs_next_cpu(FILE *stat, struct cpu_ticks *cpu)
{
	enum { USER, NICE, SYSTEM, IDLE, IOWAIT, IRQ, SOFTIRQ, STEAL, COLUMNS };
	char line[512];
	char *figures = line + strlen("cpu");

	/* The total comes first, as "cpu" with no number. */
	do {
		if (fgets(line, sizeof line, stat) == NULL || !text_starts_with(line, "cpu"))
			return false;
	} while (*figures == ' ');
	*cpu = (struct cpu_ticks){.number = strtoul(figures, &figures, 10)};
	for (int column = USER; column < COLUMNS; column++) {
		const double ticks = strtod(figures, &figures);

		cpu->total += ticks;
		if (column == STEAL)
			cpu->steal = ticks;
		else if (column != IDLE && column != IOWAIT)
			cpu->busy += ticks;
	}
	return true;
}
