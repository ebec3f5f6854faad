/* What each host of a fleet is to run, and for how long at most. */
#include "measure/fleet/fleet.h"

#include "base/number.h"
#include "measure/target/payload.h"
#include "model/catalog.h"
#include "model/known_tests.h"

#include <inttypes.h>

/* A host is late when it has taken this many times its slices, a hang of each test, and a login. */
static const double SLOWEST_PACE = 3;
static const double LOGIN_S = 60;

/* Its CPUs are not known beforehand. */
static const double SECTIONS_OF_A_SWEEP = 12;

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
	if (settings->threads)
		words_add(&words, "--threads");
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

uint64_t fleet_usual_limit_s(const struct fleet_plan *plan, struct error *error)
{
	const struct settings *const settings = plan->settings;
	struct catalog catalog = catalog_read(plan->programs, error);
	double limit_s = LOGIN_S;

	catalog_select(&catalog, settings, error);
	for (size_t i = 0; i < catalog.count; i++) {
		const struct pace pace = pace_of(catalog.entries[i].test, settings);

		limit_s += SLOWEST_PACE * section_count(settings) * (double)pace.samples *
				   seconds_of(pace.sample_ns) +
			   seconds_of(settings->timeout_ns);
	}
	catalog_free(&catalog);
	return (uint64_t)limit_s;
}

void fleet_prepare(struct fleet_plan *plan, struct error *error)
{
	struct words arguments = remote_arguments(plan->settings);

	plan->script =
		remote_script(plan->programs, plan->settings, "kindex-measure", &arguments, error);
	words_free(&arguments);
}
