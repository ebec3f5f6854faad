/* Runs of a fleet, in which each host is compared with itself. */
#include "judge/compare/internal.h"

#include "base/text.h"
#include "judge/analyse/summary.h"

#include <math.h>
#include <stdlib.h>

/* Of a host's CPU time, taken by others. */
static const double BUSY_SHARE = 0.05;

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

static bool is_on_both_sides(const struct host_runs *host)
{
	return host->sides[OLD].count > 0 && host->sides[NEW].count > 0;
}

static enum note_kind flaw_of_run(const struct run *run)
{
	if (run->incomplete != NULL || run_has_failure(run))
		return NOTE_HOST_FAILED;
	for (size_t i = 0; i < run->section_count; i++)
		if (others_share(run, &run->sections[i]) > BUSY_SHARE)
			return NOTE_HOST_BUSY;
	return NOTE_NONE;
}

static enum note_kind flaw_of(const struct host_runs *host, bool across_machines)
{
	for (int side = OLD; side < SIDES; side++)
		for (size_t i = 0; i < host->sides[side].count; i++)
			if (flaw_of_run(host->sides[side].runs[i]) != NOTE_NONE)
				return flaw_of_run(host->sides[side].runs[i]);
	return !across_machines && have_other_cpus(host->sides) ? NOTE_HOST_OTHER_CPU : NOTE_NONE;
}

static void leave_out(struct comparison *comparison, struct host_runs *host, enum note_kind reason)
{
	host->left_out = true;
	note(&comparison->warnings, (struct note){reason, .subject = host->name});
}

void hosts_match(struct comparison *comparison, bool across_machines)
{
	const bool sorted = sort_by_host(comparison);
	size_t shared = 0;
	size_t flawed = 0;

	for (size_t i = 0; i < comparison->host_count; i++) {
		if (!is_on_both_sides(&comparison->hosts[i]))
			continue;
		shared++;
		flawed += flaw_of(&comparison->hosts[i], across_machines) != NOTE_NONE;
	}
	if (!sorted || comparison->host_count < 2 || shared == 0)
		hosts_free(comparison);
	for (size_t i = 0; i < comparison->host_count; i++) {
		struct host_runs *const host = &comparison->hosts[i];

		/* A flaw that half of the hosts have is the comparison's own. */
		if (!is_on_both_sides(host))
			leave_out(comparison, host, NOTE_HOST_ONE_SIDED);
		else if (2 * flawed < shared && flaw_of(host, across_machines) != NOTE_NONE)
			leave_out(comparison, host, flaw_of(host, across_machines));
	}
}

bool hosts_leave_out(const struct comparison *comparison, const struct run *run)
{
	for (size_t i = 0; i < comparison->host_count; i++)
		if (comparison->hosts[i].left_out &&
		    text_equal(comparison->hosts[i].name, run_fact(run, "node")))
			return true;
	return false;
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
		     const struct measurements measurements[SIDES])
{
	struct side_evidence sides[SIDES];

	for (int side = OLD; side < SIDES; side++) {
		sides[side] = classic_evidence(comparison, &measurements[side],
					       comparison->kind.boot_spread);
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

void estimate_by_hosts(struct comparison *comparison, const struct row_query *query,
		       struct estimate estimates[BASES])
{
	struct across_hosts all = {.own = {0, INFINITY}};

	for (size_t i = 0; i < comparison->host_count; i++) {
		const struct run_set *const runs = comparison->hosts[i].sides;
		const struct measurements measurements[SIDES] = {
			measurements_of(&runs[OLD], query), measurements_of(&runs[NEW], query)};

		if (!comparison->hosts[i].left_out && measurements[OLD].count > 0 &&
		    measurements[NEW].count > 0)
			add_host(&all, comparison, measurements);
		free(measurements[OLD].items);
		free(measurements[NEW].items);
	}
	if (all.changes.count == 0)
		return;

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

	struct interval interval = student_interval(all.changes.mean, variance, query->alpha);

	interval.reach += possible_bias(all.conditions, BASIS_RATE);
	note_conditions(comparison, all.conditions, query->copies);
	estimates[BASIS_RATE] = estimate_of(all.old_rates.mean, interval);
}
