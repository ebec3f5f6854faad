#include "compare/hosts.h"

#include "base/text.h"
#include "compare/sightings.h"

#include <math.h>
#include <stdlib.h>

static struct host_runs *host_named(struct comparison *comparison, const char *name)
{
	for (size_t i = 0; i < comparison->host_count; i++)
		if (text_equal(comparison->hosts[i].name, name))
			return &comparison->hosts[i];

	struct host_runs *const host = APPEND(comparison->hosts, comparison->host_count);

	host->name = name;
	return host;
}

void hosts_free(struct comparison *comparison)
{
	for (size_t i = 0; i < comparison->host_count; i++)
		for (int side = OLD; side < SIDES; side++)
			free(comparison->hosts[i].sides[side].runs);
	free(comparison->hosts);
	comparison->hosts = NULL;
	comparison->host_count = 0;
}

static bool sort_by_host(struct comparison *comparison)
{
	for (int side = OLD; side < SIDES; side++) {
		for (size_t i = 0; i < comparison->sides[side].count; i++) {
			struct run *const run = comparison->sides[side].runs[i];

			if (run_fact(run, "node") == NULL)
				return false;

			struct run_set *const set =
				&host_named(comparison, run_fact(run, "node"))->sides[side];

			*APPEND(set->runs, set->count) = run;
		}
	}
	return true;
}

bool host_is_shared(const struct host_runs *host)
{
	return host->sides[OLD].count > 0 && host->sides[NEW].count > 0;
}

void hosts_match(struct comparison *comparison)
{
	size_t shared = 0;
	const bool sorted = sort_by_host(comparison);

	for (size_t i = 0; i < comparison->host_count; i++)
		shared += host_is_shared(&comparison->hosts[i]);
	if (!sorted || comparison->host_count < 2 || shared == 0) {
		hosts_free(comparison);
		return;
	}
	for (int side = OLD; side < SIDES; side++) {
		char *absent = NULL;

		for (size_t i = 0; i < comparison->host_count; i++)
			if (comparison->hosts[i].sides[side].count == 0)
				join_onto(&absent, ", ", comparison->hosts[i].name);
		if (absent != NULL)
			note(&comparison->warnings,
			     text_format("Left out, since the %s side has no run of them: %s.",
					 side_name(side), absent));
		free(absent);
	}
}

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

		if (sightings[OLD].count > 0 && sightings[NEW].count > 0)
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
	return (struct finding){
		true,
		{exp(all.old_rates.mean), exp(all.old_rates.mean + interval.centre)},
		interval};
}
