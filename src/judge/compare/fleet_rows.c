#include "judge/compare/internal.h"

#include <math.h>
#include <string.h>

static bool has_failed(const struct host_runs *host, const struct change *row)
{
	for (int side = OLD; side < SIDES; side++) {
		for (size_t i = 0; i < host->sides[side].count; i++) {
			const struct run *const run = host->sides[side].runs[i];
			const struct series *const series = run_series(run, row->test, row->copies);

			if (run->incomplete != NULL || (series != NULL && series->failure != NULL))
				return true;
		}
	}
	return false;
}

/* The host is the unit. Its own variance has the allowance for its boots in it. */
static void add_host(struct evidence all[METRICS], const struct change *own)
{
	for (enum metric metric = EVENTS; metric < METRICS; metric++) {
		const struct estimate *const estimate = &own->estimates[metric];
		const struct contrast *const contrast = &estimate->contrast;
		struct evidence *const evidence = &all[metric];

		if (!estimate->known)
			continue;
		evidence_add(evidence, NEW,
			     (struct observation){evidence->sides[NEW].count, contrast->difference,
						  contrast->least_variance, contrast->variance,
						  .allowance = 0});
		moments_add(&evidence->old_speeds, estimate->old_speed);
		for (enum bias bias = 0; bias < BIASES; bias++) {
			moments_add(&evidence->biases[OLD][bias], 0);
			moments_add(&evidence->biases[NEW][bias], estimate->biases[bias]);
		}
	}
}

static bool has_lost(const struct comparison *comparison, const struct change *change)
{
	const double limit = fmin(NOTABLE_LOSS_PERCENT, comparison->strictness.fail_over_percent);

	return change->verdict == VERDICT_SLOWER ||
	       change_loss(change) > fmax(limit, change->margin_percent);
}

static bool is_worse(const struct change *change, const struct change *worst)
{
	if (!worst->estimate.known || change->verdict != worst->verdict)
		return !worst->estimate.known || change->verdict > worst->verdict;
	return change_loss(change) > change_loss(worst);
}

/* Half of the error rate is for the mean, and the hosts share the other half. */
void judge_by_hosts(struct comparison *comparison, double alpha, struct change *change)
{
	struct evidence all[METRICS] = {0};
	struct change worst = {0};
	struct note failed = {NOTE_HOSTS_FAILED, .subject = change->test, .copies = change->copies};
	struct note lost = {NOTE_HOSTS_LOST, .subject = change->test, .copies = change->copies};

	for (const struct host_runs *host = comparison->hosts;
	     host < comparison->hosts + comparison->host_count; host++) {
		const bool is_broken = warn_if_newly_skipped(comparison, host->sides, change->test,
							     change->copies) ||
				       has_failed(host, change);
		struct change own = *change;

		judge_sides(host->sides, alpha / 2 / (double)comparison->host_count, &own);

		/* A host that is left out of the mean is judged all the same. */
		const bool is_loser = has_lost(comparison, &own) &&
				      (!host->left_out || !have_other_cpus(host->sides));

		if (!host->left_out)
			add_host(all, &own);
		if (is_broken)
			note_list_test(&failed, host->name, 0);
		if (is_loser)
			note_list_test(&lost, host->name, change_loss(&own));
		if (is_broken || is_loser)
			words_add(&change->hosts, host->name);
		if (is_loser && is_worse(&own, &worst))
			worst = own;
	}
	evidence_judge(all, alpha / 2, change);
	if (failed.test_count > 0)
		note(&comparison->warnings, failed);
	if (lost.test_count > 0)
		note(&comparison->warnings, lost);
	/* A loss on some hosts must not vanish in the mean of all. */
	if (lost.test_count > 0 && change->verdict != VERDICT_SLOWER &&
	    (worst.verdict == VERDICT_SLOWER || !change_is_plain_loss(change))) {
		memcpy(change->estimates, worst.estimates, sizeof worst.estimates);
		change_decide(change);
		note(&comparison->notes, (struct note){NOTE_WORST_HOST, .subject = change->test,
						       .copies = change->copies});
	}
}
