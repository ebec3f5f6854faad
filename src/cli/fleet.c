#include "cli/gathering.h"

#include "base/files.h"
#include "base/interruption.h"
#include "base/number.h"
#include "cli/destination.h"
#include "judge/index/index.h"
#include "measure/target/payload.h"
#include "model/catalog.h"
#include "model/known_tests.h"
#include "render/format.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A host is late when it has taken this many times its slices, a hang of each test, and a login. */
static const double SLOWEST_PACE = 3;
static const double LOGIN_S = 60;

/* Its CPUs are not known beforehand. */
static const double SECTIONS_OF_A_SWEEP = 12;

static double seconds_of(uint64_t ns)
{
	return (double)ns / (double)NS_PER_SECOND;
}

static struct words remote_arguments(const struct settings *settings)
{
	struct words words = {0};

	words_add(&words, "-q");
	for (size_t i = 0; i < settings->copy_count_count; i++)
		words_take(&words,
			   settings->copy_counts[i].doubling
				   ? text_copy("-csweep")
				   : text_format("-c%" PRIu64 "%s", settings->copy_counts[i].number,
						 settings->copy_counts[i].per_cpu ? "x" : ""));
	if (settings->samples > 0)
		words_take(&words, text_format("-i%" PRIu64, settings->samples));
	if (settings->sample_ns > 0)
		words_take(&words, text_format("-t%.6f", seconds_of(settings->sample_ns)));
	if (settings->slice_ns > 0)
		words_take(&words,
			   text_format("--slice=%.3f", 1000 * seconds_of(settings->slice_ns)));
	words_take(&words, text_format("--timeout=%.6f", seconds_of(settings->timeout_ns)));
	words_take(&words, text_format("--seed=%" PRIu64, settings->seed));
	if (settings->label != NULL)
		words_take(&words, text_format("--label=%s", settings->label));
	words_add(&words, "--");
	for (size_t i = 0; i < settings->name_count; i++)
		words_add(&words, settings->names[i]);
	return words;
}

static double section_count(const struct settings *settings)
{
	double sections = 0;

	for (size_t i = 0; i < settings->copy_count_count; i++)
		sections += settings->copy_counts[i].doubling ? SECTIONS_OF_A_SWEEP : 1;
	return sections > 0 ? sections : 2;
}

/* An unknown name ends the program here, and not on every host. */
static uint64_t limit_for_host(const struct options *options, const char *programs)
{
	const struct settings *const settings = &options->settings;
	struct catalog catalog = catalog_read(programs);
	double limit_s = LOGIN_S;

	catalog_select(&catalog, settings);
	for (size_t i = 0; i < catalog.count; i++) {
		const struct pace pace = pace_of(catalog.entries[i].test, settings);

		limit_s += SLOWEST_PACE * section_count(settings) * (double)pace.samples *
				   seconds_of(pace.sample_ns) +
			   seconds_of(settings->timeout_ns);
	}
	catalog_free(&catalog);
	return (uint64_t)(options->has_max_time ? ceil(seconds_of(options->max_time_ns)) : limit_s);
}

static char *choose_folder(const struct job *job)
{
	const struct options *const options = job->options;
	char *const folder = options->run_file != NULL ? text_copy(options->run_file)
			     : options->settings.label != NULL
				     ? text_format("%s/%s", job->results, options->settings.label)
				     : destination_folder(job->results, "fleet");
	char *const inside = text_format("%s/.", folder);

	make_folder(folder);
	if (access(inside, W_OK) != 0)
		die("cannot write in %s: %s", folder, strerror(errno));
	free(inside);
	return folder;
}

static int show_fleet(const struct fleet *fleet, const struct job *job)
{
	struct output output = standard_output(job);
	size_t failures = 0;

	job->options->format->fleet(fleet, &output);
	flush_output(stdout, "standard output");
	for (size_t i = 0; i < fleet->count; i++)
		failures += fleet->hosts[i].failure != NULL;
	if (failures > 0)
		complain("%zu of %zu hosts failed", failures, fleet->count);
	return failures > 0 ? EXIT_TROUBLE : EXIT_SUCCESS;
}

int command_fleet(const struct job *job)
{
	const struct options *const options = job->options;
	const struct settings settings = options->settings;

	if (options->nodes == NULL)
		die("fleet needs its hosts, such as: fleet -w 'node[1-50]'");
	index_check_tools(job->root);

	const uint64_t limit_s = limit_for_host(options, job->programs);
	struct fleet fleet = fleet_of_nodes(options->nodes);
	struct words arguments = remote_arguments(&settings);
	const struct clush_plan plan = {
		.script = remote_script(job->programs, &settings, "kindex-measure", &arguments),
		.worker = options->worker,
		.fanout = options->fanout,
		.limit_s = limit_s,
	};
	char *const folder = choose_folder(job);

	fleet.folder = folder;
	interruption_catch();
	if (!settings.quiet)
		fprintf(stderr, "Measuring %zu host%s into %s...\n", fleet.count,
			fleet.count == 1 ? "" : "s", folder);
	gather_runs(&fleet, plan, job);

	const int status = show_fleet(&fleet, job);

	fleet_free(&fleet);
	words_free(&arguments);
	free(plan.script.data);
	free(folder);
	return status;
}
