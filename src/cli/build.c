/* The user's --build, for `bisect` and `series`. */
#include "cli/command.h"

#include "base/keeper.h"

int run_build(const char *command, const char *folder, int log)
{
	const char *const words[] = {"sh", "-c", "--", command, NULL};
	struct child_plan plan = {.words = words,
				  .input = NO_INPUT,
				  .output = log,
				  .errors = log,
				  .folder = folder,
				  .prepare = lead_own_group};
	char cause[CAUSE_BYTES];

	give_keeper(&plan, LEFTOVERS_STAY);

	const pid_t child = child_start(&plan, cause);

	if (child < 0)
		die("cannot start the build: %s", cause);
	return child_wait_or_end(child);
}
