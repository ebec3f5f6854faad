#include "cli/command.h"

#include <stdlib.h>

static int run_baseline(const struct job *job)
{
	if (job->arguments->operand_count != 2)
		die("baseline takes a run file and a name: baseline FILE NAME");

	struct run *const run = open_run(job->arguments->operands[0]);
	struct error error = {0};
	struct baseline *const baseline =
		baseline_from_run(run, job->arguments->operands[1], &error);
	char *const path = baseline != NULL ? store_save(&job->store, baseline, &error) : NULL;

	die_on(&error);
	printf("%s\n", path);
	free(path);
	baseline_free(baseline);
	run_free(run);
	return EXIT_SUCCESS;
}

const struct command BASELINE_COMMAND = {
	.name = "baseline",
	.operands = "FILE NAME",
	.summary = "keep a run as a baseline",
	.run = run_baseline,
};
