#include "cli/command.h"

#include "judge/analyse/report.h"
#include "render/format.h"

#include <stdlib.h>

struct report *make_report(const struct run *run, const struct run *leader, const struct job *job)
{
	const bool carried = job->given_baseline == NULL && leader->baseline != NULL;
	struct error error = {0};
	const struct yardsticks yardsticks = {carried ? leader->baseline : job->baseline,
					      job->peers, job->peer_count};
	struct report *const report = report_of(run, yardsticks, &error);

	die_on(&error);
	return report;
}

void print_reports(struct report *const *reports, size_t count, const struct job *job)
{
	struct output output = output_to(stdout, job);

	job->format->reports(reports, count, &output);
	die_on(&output.error);
	flush_output(stdout, "standard output");
}

static bool complain_if_flawed(const struct run *run)
{
	if (run->incomplete != NULL)
		complain("%s: the run is incomplete: %s", run->path, run->incomplete);
	else if (run_has_failure(run))
		complain("%s: a test failed in this run", run->path);
	return run->incomplete != NULL || run_has_failure(run);
}

static int run_report(const struct job *job)
{
	const size_t count = job->arguments->operand_count;

	if (count == 0)
		die("report needs a run file (runs are saved in %s)", job->results);

	struct run **const runs = allocate(count, sizeof(struct run *));
	struct report **const reports = allocate(count, sizeof(struct report *));
	bool flawed = false;

	for (size_t i = 0; i < count; i++) {
		runs[i] = open_run(job->arguments->operands[i]);
		reports[i] = make_report(runs[i], runs[0], job);
	}
	print_reports(reports, count, job);
	for (size_t i = 0; i < count; i++) {
		flawed |= complain_if_flawed(runs[i]);
		report_free(reports[i]);
		run_free(runs[i]);
	}
	free(reports);
	free(runs);
	return flawed ? EXIT_TROUBLE : EXIT_SUCCESS;
}

static const struct option *const REPORT_OPTIONS[] = {REPORTING_OPTIONS, NULL};

const struct command REPORT_COMMAND = {
	.name = "report",
	.operands = "FILE...",
	.summary = "report a run, or several side by side",
	.options = REPORT_OPTIONS,
	.content = CONTENT_REPORTS,
	.run = run_report,
};
