#include "cli/experiment.h"

static int run_ab(const struct job *job)
{
	if (job->settings.name_count < SIDES)
		die("ab takes two targets, such as: ab local 'wrap:taskset -c 0'");

	struct experiment *const experiment = experiment_prepare(job);

	experiment->resumes = true;
	experiment_measure(experiment);

	const bool has_both_sides = !experiment->file_failed && experiment->runs[OLD].count > 0 &&
				    experiment->runs[NEW].count > 0;
	const int judged = has_both_sides ? print_comparison(experiment->runs, job) : EXIT_TROUBLE;
	const int status = !reboots_end() || experiment->troubled ? EXIT_TROUBLE : judged;

	experiment_free(experiment);
	return status;
}

static const struct option *const AB_OPTIONS[] = {EXPERIMENT_OPTIONS, VERDICT_OPTIONS, NULL};

const struct command AB_COMMAND = {
	.name = "ab",
	.operands = "A B [TEST...]",
	.summary = "measure two targets in alternation, and judge",
	.statuses = VERDICT_STATUSES,
	.options = AB_OPTIONS,
	.content = CONTENT_COMPARISON,
	.run = run_ab,
	.takes_tests = true,
	.takes_targets = true,
};
