/* The user's --build, for `bisect` and `series`. */
#include "cli/command.h"

#include "base/child.h"

int run_build(const char *command, const char *folder, int log)
{
	const char *const words[] = {"sh", "-c", "--", command, NULL};
	const struct child_plan plan = {.words = words,
					.input = NO_INPUT,
					.output = log,
					.errors = log,
					.folder = folder,
					.prepare = lead_own_group};
	char cause[CAUSE_BYTES];
	const pid_t child = child_start(&plan, cause);

	if (child < 0)
		die("cannot start the build: %s", cause);
	return child_wait_or_end(child);
}
