#include "cli/commands.h"

#include <stdlib.h>

int command_baseline(const struct job *job)
{
	const struct options *const options = job->options;

	if (options->settings.name_count != 2)
		die("baseline takes a run file and a name: baseline FILE NAME");

	struct run *const run = open_run(options->settings.names[0]);
	struct error error = {0};
	struct baseline *const baseline =
		baseline_from_run(run, options->settings.names[1], &error);
	char *const path = baseline != NULL ? store_save(&job->store, baseline, &error) : NULL;

	die_on(&error);
	printf("%s\n", path);
	free(path);
	baseline_free(baseline);
	run_free(run);
	return EXIT_SUCCESS;
}
