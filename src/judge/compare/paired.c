/* The two halves of `ab` runs. */
#include "judge/compare/internal.h"

#include <math.h>
#include <stdlib.h>

struct paired_samples {
	struct moments old_rates; /* logarithms, as are the differences */
	struct moments differences;
};

static void add_samples(struct paired_samples *samples, const struct comparison *comparison,
			const struct run *old_run, const struct row_query *query)
{
	const struct run *const new_run = partner_in(&comparison->sides[NEW], old_run);
	const struct series *const old = measured_series(old_run, query->test->name, query->copies);
	const struct series *const new = measured_series(new_run, query->test->name, query->copies);

	if (old == NULL || new == NULL)
		return;
	for (size_t i = 0; i < old->sample_count && i < new->sample_count; i++) {
		const double old_rate = sample_rate(&old->samples[i]);

		moments_add(&samples->old_rates, log(old_rate));
		moments_add(&samples->differences, log(sample_rate(&new->samples[i]) / old_rate));
	}
}

/* One kernel serves both sides, so whatever its boot did to the rates cancels. */
void estimate_by_samples(struct comparison *comparison, const struct row_query *query,
			 struct estimate estimates[BASES])
{
	const struct run_set *const old_runs = &comparison->sides[OLD];
	struct paired_samples samples = {0};

	for (size_t i = 0; i < old_runs->count; i++)
		add_samples(&samples, comparison, old_runs->runs[i], query);
	estimates[BASIS_RATE] = estimate_of(
		samples.old_rates.mean,
		sequential_interval(&samples.differences, query->test->samples, query->alpha));
}

/* If one side is a guest, it is the one that boots afresh. */
static const char *boot_of_pair(const struct comparison *comparison, const struct run *old_run)
{
	const struct run *const new_run = partner_in(&comparison->sides[NEW], old_run);

	return run_fact(run_is_of_guest(new_run) ? new_run : old_run, "boot_id");
}

/* Each side has a boot of its own, and more samples cannot average that out. */
void estimate_by_boots(struct comparison *comparison, const struct row_query *query,
		       struct estimate estimates[BASES])
{
	const struct run_set *const old_runs = &comparison->sides[OLD];
	struct observation *const observations = allocate(old_runs->count, sizeof *observations);
	struct moments old_rates = {0};

	for (size_t i = 0; i < old_runs->count; i++) {
		struct paired_samples samples = {0};

		add_samples(&samples, comparison, old_runs->runs[i], query);
		if (samples.differences.count == 0)
			continue;

		const struct variance within = variance_of_mean(&samples.differences);

		observations[old_rates.count] =
			(struct observation){boot_of_pair(comparison, old_runs->runs[i]),
					     samples.differences.mean, within.value, within};
		moments_add(&old_rates, samples.old_rates.mean);
	}

	/* A difference has the variance of two boots. */
	const struct pooled pooled =
		pool(observations, old_rates.count, true, sqrt(2) * comparison->kind.boot_spread);

	free(observations);
	if (pooled.assumed)
		note_assumption(comparison, "boots");
	estimates[BASIS_RATE] = estimate_of(
		old_rates.mean, student_interval(pooled.mean, pooled.variance, query->alpha));
}
