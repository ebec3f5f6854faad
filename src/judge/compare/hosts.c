/* Sorts the runs of a fleet by host, and finds the hosts that cannot be pooled with the others. */
#include "judge/compare/internal.h"

#include "base/text.h"
#include "judge/analyse/summary.h"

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
			leave_out(comparison, host,
				  host->sides[NEW].count == 0 ? NOTE_HOST_MISSING
							      : NOTE_HOST_ONE_SIDED);
		else if (2 * flawed < shared && flaw_of(host, across_machines) != NOTE_NONE)
			leave_out(comparison, host, flaw_of(host, across_machines));
	}
}
