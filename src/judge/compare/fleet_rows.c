/* A fleet's rows: each host against itself, and then all of them together. */
#include "judge/compare/internal.h"

#include <math.h>
#include <stdlib.h>

struct across_hosts {
	struct observations changes[BASES];
	struct moments old_rates[BASES]; /* logarithms */
	struct method methods[BASES];
	struct moments others[SIDES];
	bool assumed;
	struct change worst; /* of the hosts that lost */
};

static bool has_failed(const struct host_runs *host, const struct row_query *query)
{
	for (int side = OLD; side < SIDES; side++) {
		for (size_t i = 0; i < host->sides[side].count; i++) {
			const struct run *const run = host->sides[side].runs[i];
			const struct series *const series =
				run_series(run, query->test->name, query->copies);

			if (run->incomplete != NULL || (series != NULL && series->failure != NULL))
				return true;
		}
	}
	return false;
}

static double least_variance_of(const struct observations sides[SIDES])
{
	double sum = 0;

	for (int side = OLD; side < SIDES; side++)
		for (size_t i = 0; i < sides[side].count; i++)
			sum += fmax(sides[side].items[i].least_variance, 0) /
			       pow((double)sides[side].count, 2);
	return sum;
}

static void pool_host(struct across_hosts *all, enum basis basis, const struct evidence *evidence,
		      const struct contrast *own)
{
	struct observations *const changes = &all->changes[basis];
	const int64_t number = (int64_t)changes->count;

	*APPEND(changes->items, changes->count) = (struct observation){
		.boot = number,
		.value = own->estimate.interval.centre,
		.least_variance = least_variance_of(evidence->sides[basis]),
		.cautious = own->variance,
		.probe = own->probe_gap,
		.others = fmax(own->others[OLD], own->others[NEW]),
		.doubt = own->doubt,
	};
	moments_add(&all->old_rates[basis], log(own->estimate.rates[OLD]));
	all->methods[basis] = evidence->methods[basis];
	all->assumed |= own->assumed;
	for (int side = OLD; side < SIDES && basis == BASIS_RATE; side++)
		moments_add(&all->others[side], own->others[side]);
}

/* A host that is left out of the mean is judged all the same. */
static struct change judge_host(struct across_hosts *all, const struct comparison *comparison,
				const struct host_runs *host, const struct row_query *query)
{
	struct evidence evidence = evidence_of(comparison, host->sides, query);
	struct change change = {.margin_percent = query->margin_percent};

	for (int basis = 0; basis < BASES; basis++) {
		const struct contrast own =
			contrast_of(evidence.sides[basis], &evidence.methods[basis]);

		change.estimates[basis] = own.estimate;
		if (own.estimate.known && !host->left_out)
			pool_host(all, basis, &evidence, &own);
	}
	evidence_free(&evidence);
	decide(&change);
	return change;
}

static bool has_lost(const struct comparison *comparison, const struct change *change)
{
	const double limit = fmin(PLAIN_LOSS_PERCENT, comparison->strictness.fail_over_percent);

	return change->verdict == VERDICT_SLOWER ||
	       (change->estimate.known &&
		change_loss(change) > fmax(limit, change->margin_percent));
}

static bool is_worse(const struct change *change, const struct change *worst)
{
	if (!worst->estimate.known || change->verdict != worst->verdict)
		return !worst->estimate.known || change->verdict > worst->verdict;
	return change_loss(change) > change_loss(worst);
}

static void pool_hosts(struct comparison *comparison, struct across_hosts *all, double alpha,
		       struct change *change)
{
	for (int basis = 0; basis < BASES; basis++) {
		if (all->changes[basis].count == 0)
			continue;
		/* Each host's own variance has its allowance in it. */
		all->methods[basis].allowance = 0;
		all->methods[basis].alpha = basis_alpha(
			basis,
			all->changes[BASIS_CYCLES].count + all->changes[BASIS_STALLS].count > 0,
			alpha);

		struct contrast contrast =
			contrast_with_none(all->changes[basis], &all->methods[basis]);

		change->estimates[basis] =
			estimate_of(all->old_rates[basis].mean, contrast.estimate.interval);
		change->estimates[basis].fell_every_time = contrast.estimate.fell_every_time;
		if (contrast.assumed && all->assumed)
			note_assumption(comparison, "hosts or boots");
		for (int side = OLD; side < SIDES; side++)
			contrast.others[side] = all->others[side].mean;
		if (basis == BASIS_RATE)
			note_conditions(comparison, &contrast, change);
		free(all->changes[basis].items);
	}
}

/* A loss on some hosts must not vanish in the mean of all. */
static void heed_worst(struct comparison *comparison, struct change *change,
		       const struct change *worst)
{
	struct change pooled = *change;

	decide(&pooled);
	if (pooled.verdict == VERDICT_SLOWER)
		return;
	for (int basis = 0; basis < BASES; basis++)
		change->estimates[basis] = worst->estimates[basis];
	note(&comparison->notes,
	     (struct note){NOTE_WORST_HOST, .subject = change->test, .copies = change->copies});
}

/* Half of the error rate is for the mean, and the hosts share the other half. */
void estimate_by_hosts(struct comparison *comparison, const struct row_query *query,
		       struct change *change)
{
	struct row_query each = *query;
	struct across_hosts all = {0};
	struct note failed = {NOTE_HOSTS_FAILED, .subject = change->test, .copies = change->copies};
	struct note lost = {NOTE_HOSTS_LOST, .subject = change->test, .copies = change->copies};

	each.alpha /= 2 * (double)comparison->host_count;
	for (const struct host_runs *host = comparison->hosts;
	     host < comparison->hosts + comparison->host_count; host++) {
		const struct change own = judge_host(&all, comparison, host, &each);
		const bool is_skipped = is_newly_skipped(host->sides, query->test, query->copies);
		const bool counts = has_lost(comparison, &own) &&
				    (!host->left_out || !have_other_cpus(host->sides));

		if (is_skipped || has_failed(host, query))
			note_list_test(&failed, host->name, 0);
		comparison->flawed |= is_skipped;
		if (counts)
			note_list_test(&lost, host->name, change_loss(&own));
		if (counts || is_skipped || has_failed(host, query))
			words_add(&change->hosts, host->name);
		if (counts && is_worse(&own, &all.worst))
			all.worst = own;
	}
	if (failed.test_count > 0)
		note(&comparison->warnings, failed);
	pool_hosts(comparison, &all, query->alpha / 2, change);
	if (lost.test_count == 0)
		return;
	note(&comparison->warnings, lost);
	heed_worst(comparison, change, &all.worst);
}
