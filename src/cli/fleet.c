#include "cli/gathering.h"

#include "base/files.h"
#include "base/interruption.h"
#include "cli/destination.h"
#include "index/index.h"
#include "render/fleet.h"
#include "schedule/catalog.h"
#include "target/remote_script.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A host is late when it has taken this many times its slices, a hang of each test, and a login. */
static const double SLOWEST_PACE = 3;
static const double LOGIN_S = 60;

static double seconds_of(uint64_t ns)
{
	return (double)ns / (double)NS_PER_SECOND;
}

static struct words remote_arguments(const struct settings *settings)
{
	struct words words = {0};

	words_add(&words, "-q");
	for (size_t i = 0; i < settings->copy_count_count; i++)
		words_take(&words, text_format("-c%" PRIu64 "%s", settings->copy_counts[i].number,
					       settings->copy_counts[i].per_cpu ? "x" : ""));
	words_take(&words, text_format("-i%" PRIu64, settings->samples));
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

/* An unknown name ends the program here, and not on every host. */
static double count_tests(const struct settings *settings, const char *programs)
{
	struct catalog catalog = catalog_read(programs);

	catalog_select(&catalog, settings->names, settings->name_count);

	const size_t count = catalog.count;

	catalog_free(&catalog);
	return (double)count;
}

static uint64_t limit_for_host(const struct options *options, const struct settings *settings,
			       double tests)
{
	const double sections =
		settings->copy_count_count > 0 ? (double)settings->copy_count_count : 2;
	const double slices_s =
		sections * tests * (double)settings->samples * seconds_of(settings->sample_ns);

	if (options->has_max_time)
		return (uint64_t)ceil(seconds_of(options->max_time_ns));
	return (uint64_t)(SLOWEST_PACE * slices_s + tests * seconds_of(settings->timeout_ns) +
			  LOGIN_S);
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

static int show_fleet(const struct fleet *fleet, enum format format)
{
	size_t failures = 0;

	(format == FORMAT_JSON ? render_fleet_json : render_fleet_text)(fleet, stdout);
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
	struct settings settings = options->settings;

	if (options->nodes == NULL)
		die("fleet needs its hosts, such as: fleet -w 'node[1-50]'");
	settings_fill_defaults(&settings, USUAL_SAMPLE_NS);
	index_check_tools(job->root);

	const uint64_t limit_s =
		limit_for_host(options, &settings, count_tests(&settings, job->programs));
	struct fleet fleet = fleet_of_nodes(options->nodes);
	struct words arguments = remote_arguments(&settings);
	const struct clush_plan plan = {
		.script = remote_script(job->programs, "kindex-measure", &arguments),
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

	const int status = show_fleet(&fleet, options->format);

	fleet_free(&fleet);
	words_free(&arguments);
	free(plan.script.data);
	free(folder);
	return status;
}
