/* A job in CI shows only the file that we print. So a measurement that gives no result still prints
 * one, with all that went to standard error. */
#include "cli/command.h"

#include <stdlib.h>

enum { MOST_LINES = 200 };

static const struct format *owed;
static struct words complaints;

static void keep(const char *line)
{
	if (complaints.count < MOST_LINES)
		words_add(&complaints, line);
}

void print_failure_if_owed(void)
{
	const struct format *const format = owed;

	owed = NULL;
	if (format == NULL || complaints.count == 0)
		return;
	format->failure(&complaints, &(struct output){.file = stdout});
	fflush(stdout);
}

void owe_result(const struct job *job)
{
	if (job->format->failure == NULL || on_complaint != NULL)
		return;
	owed = job->format;
	on_complaint = keep;
	atexit(print_failure_if_owed);
}

void result_is_printed(void)
{
	owed = NULL;
}
