#include "measure/fleet/fleet.h"
#include "base/files.h"
#include "base/number.h"
#include "base/signals.h"
#include "cli/command.h"
#include "model/destination.h"
#include "render/format.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_FANOUT = 100000 };

static const struct option NODES_OPTION = {"-w", "NODES", "the hosts, such as 'node[1-50]'",
					   .once = " (join the sets with a comma)"};
static const struct option WORKER_OPTION = {"--worker", "NAME",
					    .help = "ClusterShell's worker (default: ssh)"};
static const struct option FANOUT_OPTION = {
	"--fanout",         "N",      "hosts at a time (default: ClusterShell's)",
	parse_whole_option, .low = 1, .high = MOST_FANOUT};
static const struct option LIMIT_OPTION = {"--max-time", "SECS", "the limit for a host",
					   .parse = parse_seconds_or_zero};
static const struct option FOLDER_OPTION = {"-o", "DIR", .help = "the folder for the run files"};

static char *choose_folder(const struct job *job)
{
	const char *const given = option_text(job->arguments, &FOLDER_OPTION);
	struct error error = {0};
	char *const folder = given != NULL ? text_copy(given)
			     : job->settings.label != NULL
				     ? text_format("%s/%s", job->results, job->settings.label)
				     : destination_folder(job->results, "fleet", &error);

	if (folder != NULL)
		make_folder(folder, &error);
	die_on(&error);

	char *const inside = text_format("%s/.", folder);

	if (access(inside, W_OK) != 0)
		die("cannot write in %s: %s", folder, strerror(errno));
	free(inside);
	return folder;
}

static char *first_failure(const struct run *run)
{
	for (size_t i = 0; i < run->section_count; i++)
		for (size_t j = 0; j < run->test_count; j++)
			if (run->sections[i].series[j].failure != NULL)
				return text_format("%s: %s", run->tests[j].name,
						   run->sections[i].series[j].failure);
	return NULL;
}

/* Reads the hosts' files back, prints the table, and gives the exit status. */
static int show_fleet(struct fleet *fleet, const struct job *job)
{
	struct run **const runs = allocate(fleet->count, sizeof(struct run *));
	struct report **const reports = allocate(fleet->count, sizeof(struct report *));
	struct output output = output_to(stdout, job);
	size_t failures = 0;

	for (size_t i = 0; i < fleet->count; i++) {
		struct host *const host = &fleet->hosts[i];

		if (host->has_run) {
			runs[i] = read_saved_run(host->file);
			reports[i] = make_report(runs[i], runs[i], job);
		}
		if (!host->has_run && host->file == NULL && !interrupted())
			save_failure(fleet->folder, host->name, host->failure);
		if (host->has_run && host->failure == NULL)
			host->failure = first_failure(runs[i]);
		failures += host->failure != NULL;
	}

	struct fleet_table table = fleet_table_of(fleet, reports);

	job->format->fleet(&table, &output);
	flush_output(stdout, "standard output");
	if (failures > 0)
		complain("%zu of %zu hosts failed", failures, fleet->count);
	fleet_table_free(&table);
	for (size_t i = 0; i < fleet->count; i++) {
		report_free(reports[i]);
		run_free(runs[i]);
	}
	free(reports);
	free(runs);
	return failures > 0 ? EXIT_TROUBLE : EXIT_SUCCESS;
}

static int run_fleet(const struct job *job)
{
	const struct settings settings = job->settings;
	const char *const nodes = option_text(job->arguments, &NODES_OPTION);

	if (nodes == NULL)
		die("fleet needs its hosts, such as: fleet -w 'node[1-50]'");
	require_tools();

	struct error error = {0};
	struct fleet_plan plan = {
		.settings = &settings,
		.programs = job->programs,
		.worker = option_text(job->arguments, &WORKER_OPTION),
		.fanout = option_whole(job->arguments, &FANOUT_OPTION),
		.command_line = job->command_line,
		.baseline = job->given_baseline,
	};

	plan.limit_s = fleet_usual_limit_s(&plan, &error);
	die_on(&error);
	if (option_given(job->arguments, &LIMIT_OPTION) != NULL)
		plan.limit_s = (option_whole(job->arguments, &LIMIT_OPTION) + NS_PER_SECOND - 1) /
			       NS_PER_SECOND;

	struct fleet fleet = fleet_of_nodes(nodes, &error);

	fleet_prepare(&plan, &error);
	die_on(&error);

	char *const folder = choose_folder(job);

	fleet.folder = folder;
	interruption_catch();
	if (!settings.quiet)
		fprintf(stderr, "Measuring %zu host%s into %s...\n", fleet.count,
			fleet.count == 1 ? "" : "s", folder);
	fleet_measure(&fleet, &plan, &error);
	die_on(&error);

	const int status = show_fleet(&fleet, job);

	fleet_free(&fleet);

	free(plan.script.data);
	free(folder);
	return status;
}

static const struct option *const FLEET_OPTIONS[] = {
	&NODES_OPTION,  &WORKER_OPTION,    &FANOUT_OPTION,    &LIMIT_OPTION,
	&FOLDER_OPTION, MEASURING_OPTIONS, REPORTING_OPTIONS, NULL};

const struct command FLEET_COMMAND = {
	.name = "fleet",
	.operands = "-w NODES",
	.summary = "measure many machines at once",
	.options = FLEET_OPTIONS,
	.content = CONTENT_FLEET,
	.run = run_fleet,
	.takes_tests = true,
};
