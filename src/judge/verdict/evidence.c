#include "judge/verdict/evidence.h"

#include "stats/order.h"

#include <math.h>
#include <stdlib.h>

void evidence_add(struct evidence *evidence, int side, struct observation observation)
{
	*APPEND(evidence->sides[side].items, evidence->sides[side].count) = observation;
}

static struct interval interval_of(const struct estimate *estimate, struct variance variance)
{
	const double *const biases = estimate->biases;
	const double either_way = fabs(biases[BIAS_CLOCK]) + fabs(biases[BIAS_PLACEMENT]);
	struct interval interval = student_interval(
		estimate->contrast.difference,
		variance_sum(variance, (struct variance){estimate->drift, INFINITY}),
		estimate->alpha);

	/* Without what slowed one side more, that side would only have been faster. */
	interval.below += either_way + fmax(-biases[BIAS_SLOWING], 0);
	interval.above += either_way + fmax(biases[BIAS_SLOWING], 0);
	return interval;
}

static struct estimate estimate_of(const struct evidence *evidence, double alpha, bool may_assume)
{
	struct estimate estimate = {.known = true,
				    .old_speed = evidence->old_speeds.mean,
				    .contrast = contrast_of(evidence->sides, may_assume),
				    .alpha = alpha};

	/* An assumed variance has room for drift already. */
	estimate.drift = estimate.contrast.is_assumed ? 0 : evidence->drift;
	for (enum bias bias = 0; bias < BIASES; bias++)
		if (evidence->biases[OLD][bias].count > 0 && evidence->biases[NEW][bias].count > 0)
			estimate.biases[bias] =
				evidence->biases[NEW][bias].mean - evidence->biases[OLD][bias].mean;
	estimate.interval = interval_of(&estimate, estimate.contrast.variance);
	return estimate;
}

static bool has_both_sides(const struct evidence *evidence)
{
	return evidence->old_speeds.count > 0 && evidence->sides[NEW].count > 0;
}

void evidence_judge(struct evidence evidence[METRICS], double alpha, struct change *change)
{
	/* Where the units are enough, a metric that only some of them have gets no assumed
	 * variance: the others may show that they differ by far more. */
	const bool may_assume =
		contrast_of(evidence[change_own_metric(change)].sides, true).has_few_units;
	double weights = 0;

	for (enum metric metric = EVENTS; metric < METRICS; metric++)
		weights +=
			has_both_sides(&evidence[metric]) ? METRIC_TABLE[metric].alpha_weight : 0;
	for (enum metric metric = EVENTS; metric < METRICS; metric++) {
		change->estimates[metric] =
			has_both_sides(&evidence[metric])
				? estimate_of(&evidence[metric],
					      alpha * METRIC_TABLE[metric].alpha_weight / weights,
					      may_assume)
				: (struct estimate){.interval = {NAN, NAN, NAN},
						    .old_speed = evidence[metric].old_speeds.mean};
		free(evidence[metric].sides[OLD].items);
		free(evidence[metric].sides[NEW].items);
	}
	change_decide(change);
}

struct moment {
	uint64_t time_ms;
	int side;
};

static int by_time(const void *left, const void *right)
{
	const uint64_t first = ((const struct moment *)left)->time_ms;
	const uint64_t second = ((const struct moment *)right)->time_ms;

	return (first > second) - (first < second);
}

/* A slow change of the machine falls on both sides if they take turns, and shows in their spread.
 * Otherwise each side may be off by as much as one run. That is likelier after a long pause in one
 * boot, since work ages a kernel's memory. */
static double drift_of(const struct readings sides[SIDES], enum metric metric, bool is_one_boot)
{
	enum { FEWEST_TURNS = 3, AFTER_A_PAUSE = 4 };
	struct moment *const moments =
		allocate(sides[OLD].count + sides[NEW].count, sizeof *moments);
	double *const variances = allocate(sides[OLD].count + sides[NEW].count, sizeof *variances);
	uint64_t spans_ms[2] = {0}; /* within the sides, and between them */
	size_t count = 0;
	size_t turns = 0;
	double allowance = 0;

	for (int side = OLD; side < SIDES; side++) {
		for (size_t i = 0; i < sides[side].count; i++) {
			if (sides[side].items[i].metric != metric)
				continue;
			allowance = sides[side].items[i].allowance;
			variances[count] = sides[side].items[i].usual.value;
			moments[count++] = (struct moment){sides[side].items[i].time_ms, side};
		}
	}
	qsort(moments, count, sizeof *moments, by_time);
	for (size_t i = 1; i < count; i++) {
		const uint64_t step_ms = moments[i].time_ms - moments[i - 1].time_ms;
		const bool is_turn = moments[i].side != moments[i - 1].side;

		turns += is_turn && step_ms > 0;
		spans_ms[is_turn] += step_ms;
	}

	const double drift = median_of(variances, count) *
			     (is_one_boot && spans_ms[1] > spans_ms[0] ? AFTER_A_PAUSE : 1);

	free(moments);
	free(variances);
	return turns >= FEWEST_TURNS ? 0 : SIDES * fmin(drift, allowance * allowance);
}

static bool share_a_boot(const struct readings sides[SIDES])
{
	for (int side = OLD; side < SIDES; side++)
		for (size_t i = 0; i < sides[side].count; i++)
			if (sides[OLD].count == 0 || sides[side].items[i].boot == 0 ||
			    sides[side].items[i].boot != sides[OLD].items[0].boot)
				return false;
	return true;
}

void readings_judge(const struct readings sides[SIDES], double alpha, struct change *change)
{
	const bool is_one_boot = share_a_boot(sides);
	struct evidence all[METRICS] = {0};

	for (int side = OLD; side < SIDES; side++) {
		for (size_t i = 0; i < sides[side].count; i++) {
			const struct reading *const reading = &sides[side].items[i];
			struct evidence *const evidence = &all[reading->metric];

			evidence_add(evidence, side,
				     (struct observation){is_one_boot ? i : reading->boot,
							  reading->value, reading->sampling.value,
							  reading->usual, reading->allowance});
			if (side == OLD)
				moments_add(&evidence->old_speeds, reading->shown);
			for (enum bias bias = 0; bias < BIASES; bias++)
				if (!isnan(reading->biases[bias]))
					moments_add(&evidence->biases[side][bias],
						    reading->biases[bias]);
		}
	}
	for (enum metric metric = EVENTS; metric < METRICS; metric++)
		if (METRIC_TABLE[metric].drifts)
			all[metric].drift = drift_of(sides, metric, is_one_boot);
	evidence_judge(all, alpha, change);
}

enum verdict verdict_with_units(const struct change *change, double units)
{
	/* More units also move an estimate and its variance, and may spend a later look's error
	 * rate. */
	static const double SAFETY = 1.5;
	const double own = (double)change->estimates[change_own_metric(change)].contrast.units[NEW];
	struct change later = *change;

	for (struct estimate *estimate = later.estimates; estimate < later.estimates + METRICS;
	     estimate++) {
		if (!estimate->known)
			continue;
		/* Not every unit has every metric. */
		estimate->contrast.variance = contrast_variance_at(
			&estimate->contrast, units * (double)estimate->contrast.units[NEW] / own);
		estimate->contrast.variance.value *= SAFETY;
		estimate->interval = interval_of(estimate, estimate->contrast.variance);
	}
	change_decide(&later);
	return later.verdict;
}
