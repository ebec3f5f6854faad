/* The two halves of `ab` runs. */
#include "judge/compare/internal.h"

#include "base/number.h"

#include <math.h>
#include <stdlib.h>

/* What one pair of runs says on one basis. */
struct pair_change {
	double old; /* a logarithm, as is the change */
	double change;
	struct variance variance;
	double doubt;
	size_t samples;
	int64_t boot;
};

struct pair_changes {
	struct pair_change *items[BASES];
	size_t counts[BASES];
	size_t most_samples;
};

static struct pair_change change_of_rates(const struct series *const series[SIDES], size_t samples)
{
	struct moments old_rates = {0};
	struct moments differences = {0};

	for (size_t i = 0; i < samples; i++) {
		const double old_rate = sample_rate(&series[OLD]->samples[i]);

		moments_add(&old_rates, log(old_rate));
		moments_add(&differences, log(sample_rate(&series[NEW]->samples[i]) / old_rate));
	}
	return (struct pair_change){old_rates.mean, differences.mean,
				    .variance = variance_of_mean(&differences)};
}

/* Both sides meet the same neighbours, so only what a side does itself is in doubt. */
static struct pair_change change_of_runs(const struct evidence *evidence, enum basis basis)
{
	const struct observation *const old = evidence->sides[basis][OLD].items;
	const struct observation *const new = evidence->sides[basis][NEW].items;

	return (struct pair_change){
		.old = old->value,
		.change = new->value - old->value,
		.variance =
			variance_sum((struct variance){old->least_variance, old->cautious.freedom},
				     (struct variance){new->least_variance, new->cautious.freedom}),
		.doubt = basis == BASIS_CYCLES ? possible_bias(&evidence->methods[basis],
							       new->probe - old->probe, 0) +
							 old->doubt
					       : 0,
	};
}

/* A guest boots afresh for each pair. Of two machines, the one that booted less often counts. */
static int booting_side(const struct run_set sides[SIDES])
{
	for (int side = NEW; side >= OLD; side--)
		if (run_is_of_guest(sides[side].runs[0]))
			return side;
	return set_boot_count(&sides[NEW]) < set_boot_count(&sides[OLD]) ? NEW : OLD;
}

static void add_pair(struct pair_changes *all, const struct comparison *comparison,
		     struct run *old_run, const struct row_query *query)
{
	struct run *new_run = partner_in(&comparison->sides[NEW], old_run);
	const struct series *const series[SIDES] = {
		measured_series(old_run, query->test->name, query->copies),
		measured_series(new_run, query->test->name, query->copies)};

	if (series[OLD] == NULL || series[NEW] == NULL)
		return;

	const int booting = booting_side(comparison->sides);
	const size_t samples = (size_t)least(series[OLD]->sample_count, series[NEW]->sample_count);
	struct evidence evidence = evidence_of(
		comparison,
		(const struct run_set[SIDES]){{&old_run, .count = 1}, {&new_run, .count = 1}},
		query);

	for (int basis = 0; basis < BASES; basis++) {
		if (evidence.sides[basis][OLD].count == 0 || evidence.sides[basis][NEW].count == 0)
			continue;

		struct pair_change change = basis == BASIS_RATE ? change_of_rates(series, samples)
								: change_of_runs(&evidence, basis);

		change.samples = samples;
		change.boot =
			boot_number(comparison->sides, booting, booting == NEW ? new_run : old_run);
		*APPEND(all->items[basis], all->counts[basis]) = change;
	}
	all->most_samples = (size_t)greatest(all->most_samples, samples);
	evidence_free(&evidence);
}

typedef struct estimate pair_pooler(struct comparison *comparison, struct pair_change *pairs,
				    size_t count, const struct method *method);

static void estimate_pairs(struct comparison *comparison, const struct row_query *query,
			   pair_pooler *pooler, struct change *change)
{
	struct pair_changes all = {0};

	for (size_t i = 0; i < comparison->sides[OLD].count; i++)
		add_pair(&all, comparison, comparison->sides[OLD].runs[i], query);

	/* Guests are not looked at before their last boot. */
	const double alpha =
		query->alpha *
		(comparison->guests ? 1 : look_share(all.most_samples, query->test->samples));

	for (int basis = 0; basis < BASES; basis++) {
		const struct method method = {
			.basis = basis,
			.alpha = basis_alpha(
				basis, all.counts[BASIS_CYCLES] + all.counts[BASIS_STALLS] > 0,
				alpha),
			.margin_percent = query->margin_percent,
			/* A difference has the variance of two boots. */
			.allowance = sqrt(2) * boot_allowance(comparison, basis),
		};

		if (all.counts[basis] > 0)
			change->estimates[basis] =
				pooler(comparison, all.items[basis], all.counts[basis], &method);
		free(all.items[basis]);
	}
}

/* Each pair of runs counts by its samples. */
static struct estimate weighted_estimate(const struct pair_change *pairs, size_t count,
					 double alpha)
{
	struct pair_change mean = {.variance = {0, INFINITY}};

	for (size_t i = 0; i < count; i++)
		mean.samples += pairs[i].samples;
	for (size_t i = 0; i < count; i++) {
		const double weight = (double)pairs[i].samples / (double)mean.samples;

		mean.old += weight * pairs[i].old;
		mean.change += weight * pairs[i].change;
		mean.doubt += weight * pairs[i].doubt;
		mean.variance = variance_sum(
			mean.variance, (struct variance){weight * weight * pairs[i].variance.value,
							 pairs[i].variance.freedom});
	}
	return estimate_of(
		mean.old,
		interval_widened(student_interval(mean.change, mean.variance, alpha), mean.doubt));
}

static int by_change(const void *left, const void *right)
{
	const double first = ((const struct pair_change *)left)->change;
	const double second = ((const struct pair_change *)right)->change;

	return (first > second) - (first < second);
}

static struct estimate pool_samples(struct comparison *comparison, struct pair_change *pairs,
				    size_t count, const struct method *method)
{
	(void)comparison;
	qsort(pairs, count, sizeof *pairs, by_change);

	struct estimate estimate = weighted_estimate(pairs, count, method->alpha);
	bool decided =
		verdict_on(estimate.interval, method->margin_percent) != VERDICT_INCONCLUSIVE;

	for (size_t mildest = count - 1; mildest > 0 && !decided; mildest--)
		decided = interval_adopt(&estimate.interval,
					 weighted_estimate(estimate.interval.centre < 0
								   ? pairs + count - mildest
								   : pairs,
							   mildest, method->alpha)
						 .interval,
					 method->margin_percent);
	estimate.fell_every_time = as_percent(pairs[count - 1].change) < -method->margin_percent;
	return estimate;
}

/* One kernel serves both sides, so whatever its boot did to the rates cancels. */
void estimate_by_samples(struct comparison *comparison, const struct row_query *query,
			 struct change *change)
{
	estimate_pairs(comparison, query, pool_samples, change);
}

static struct estimate pool_boots(struct comparison *comparison, struct pair_change *pairs,
				  size_t count, const struct method *method)
{
	struct observations changes = {allocate(count, sizeof *changes.items), count};
	struct moments old_rates = {0};
	double within = 0;

	for (size_t i = 0; i < count; i++) {
		changes.items[i] = (struct observation){pairs[i].boot, pairs[i].change,
							pairs[i].variance.value, pairs[i].variance,
							.doubt = pairs[i].doubt};
		moments_add(&old_rates, pairs[i].old);
		within += pairs[i].variance.value / (double)count;
	}

	const struct contrast contrast = contrast_with_none(changes, method);
	struct estimate estimate = estimate_of(old_rates.mean, contrast.estimate.interval);

	free(changes.items);
	if (contrast.assumed)
		note_assumption(comparison, "boots");
	estimate.fell_every_time = contrast.estimate.fell_every_time;
	estimate.exhausted = within < pow(method->allowance / 2, 2);
	return estimate;
}

/* Each side has a boot of its own, and more samples cannot average that out. */
void estimate_by_boots(struct comparison *comparison, const struct row_query *query,
		       struct change *change)
{
	estimate_pairs(comparison, query, pool_boots, change);
}
