#include "measure/fleet/fleet.h"
#include "base/files.h"
#include "base/number.h"
#include "base/signals.h"
#include "cli/commands.h"
#include "model/destination.h"
#include "render/format.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *choose_folder(const struct job *job)
{
	struct error error = {0};
	const struct options *const options = job->options;
	char *const folder = options->run_file != NULL ? text_copy(options->run_file)
			     : options->settings.label != NULL
				     ? text_format("%s/%s", job->results, options->settings.label)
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
	struct output output = standard_output(job);
	size_t failures = 0;

	for (size_t i = 0; i < fleet->count; i++) {
		struct host *const host = &fleet->hosts[i];

		if (host->has_run) {
			runs[i] = read_saved_run(host->file);
			reports[i] = make_report(runs[i], runs[i], job);
		}
		if (host->has_run && host->failure == NULL)
			host->failure = first_failure(runs[i]);
		failures += host->failure != NULL;
	}

	struct fleet_table table = fleet_table_of(fleet, reports);

	job->options->format->fleet(&table, &output);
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

int command_fleet(const struct job *job)
{
	const struct options *const options = job->options;
	const struct settings settings = options->settings;

	if (options->nodes == NULL)
		die("fleet needs its hosts, such as: fleet -w 'node[1-50]'");
	require_tools();

	struct error error = {0};
	struct fleet_plan plan = {
		.settings = &settings,
		.programs = job->programs,
		.worker = options->worker,
		.fanout = options->fanout,
		.command_line = job->command_line,
		.baseline = options->baseline != NULL ? job->baseline : NULL,
	};

	plan.limit_s = fleet_usual_limit_s(&plan, &error);
	die_on(&error);
	if (options->has_max_time)
		plan.limit_s = (options->max_time_ns + NS_PER_SECOND - 1) / NS_PER_SECOND;

	struct fleet fleet = fleet_of_nodes(options->nodes, &error);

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
