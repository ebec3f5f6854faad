/* Pools the changes of a fleet's hosts. */
#include "judge/compare/sightings.h"

#include <math.h>
#include <stdlib.h>

struct across_hosts {
	struct moments old_rates; /* logarithms, as are the changes */
	struct moments changes;
	struct variance own; /* the sum of what each host's runs say of its change */
	bool assumed;
	double least_variance; /* the sum of what the samples alone imply */
	struct side_evidence conditions[SIDES];
};

static void add_host(struct across_hosts *all, const struct comparison *comparison,
		     const struct sightings sightings[SIDES])
{
	struct side_evidence sides[SIDES];

	for (int side = OLD; side < SIDES; side++) {
		sides[side] =
			classic_evidence(comparison, &sightings[side], allowance_of(comparison));
		all->own = variance_sum(all->own, sides[side].pooled.variance);
		all->assumed |= sides[side].pooled.assumed;
		all->least_variance += sides[side].pooled.least_variance;
		moments_add(&all->conditions[side].others, sides[side].others.mean);
	}
	if (sides[OLD].probe.count > 0 && sides[NEW].probe.count > 0)
		for (int side = OLD; side < SIDES; side++)
			moments_add(&all->conditions[side].probe, sides[side].probe.mean);
	moments_add(&all->old_rates, sides[OLD].pooled.mean);
	moments_add(&all->changes, sides[NEW].pooled.mean - sides[OLD].pooled.mean);
}

struct finding weigh_hosts(struct comparison *comparison, const struct question *question)
{
	struct across_hosts all = {.own = {0, INFINITY}};

	for (size_t i = 0; i < comparison->host_count; i++) {
		const struct run_set *const runs = comparison->hosts[i].sides;
		const struct sightings sightings[SIDES] = {gather(&runs[OLD], question),
							   gather(&runs[NEW], question)};

		if (!comparison->hosts[i].left_out && sightings[OLD].count > 0 &&
		    sightings[NEW].count > 0)
			add_host(&all, comparison, sightings);
		free(sightings[OLD].items);
		free(sightings[NEW].items);
	}
	if (all.changes.count == 0)
		return (struct finding){.known = false};

	const double hosts = (double)all.changes.count;
	struct variance variance = variance_of_mean(&all.changes);

	if (all.changes.count >= FEWEST_UNITS) {
		variance.value = fmax(variance.value, all.least_variance / hosts / hosts);
	} else {
		if (!(variance.value > all.own.value / hosts / hosts))
			variance =
				(struct variance){all.own.value / hosts / hosts, all.own.freedom};
		if (all.assumed)
			note_assumption(comparison, "hosts or boots");
	}

	struct interval interval = student_interval(all.changes.mean, variance, question->alpha);

	interval.reach += possible_bias(all.conditions, BASIS_RATE);
	note_conditions(comparison, all.conditions, question->copies);
	return finding_of(all.old_rates.mean, interval);
}
