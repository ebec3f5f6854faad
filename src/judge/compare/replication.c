/* Holds the runs of one side against those of the other. */
#include "judge/compare/internal.h"

#include "base/text.h"
#include "stats/order.h"

#include <math.h>
#include <stdlib.h>

enum { SEVERAL_BOOTS = -1 };

/* Some of a side's observations. */
struct pooled {
	double mean;
	struct variance variance; /* of the mean; NAN if nothing can be said */
	size_t units;
	int64_t boot; /* that they all share, or SEVERAL_BOOTS */
	double probe; /* the mean, as are the next two */
	double others;
	double doubt;
};

int64_t boot_number(const struct run_set *sides, int side, const struct run *run)
{
	const char *const id = run_fact(run, "boot_id");
	int64_t number = 0;

	/* With no id, a guest is still known to boot afresh. Other runs may all be of one boot, and
	 * the other side's of another. */
	for (size_t i = 0; i < sides[side].count && !run_is_of_guest(run); i++)
		if (run_fact(sides[side].runs[i], "boot_id") == NULL)
			return SEVERAL_BOOTS - 1 - side;
	for (int among = OLD; among < SIDES; among++)
		for (size_t i = 0; i < sides[among].count; i++, number++)
			if (id != NULL ? text_equal(id, run_fact(sides[among].runs[i], "boot_id"))
				       : run == sides[among].runs[i])
				return number;
	return number;
}

static struct moments unit_means(const struct observation *seen, size_t count, bool by_boot)
{
	struct moments units = {0};

	for (size_t i = 0; i < count; i++) {
		struct moments members = {0};
		bool is_first = true;

		for (size_t j = 0; by_boot && j < i && is_first; j++)
			is_first = seen[j].boot != seen[i].boot;
		for (size_t j = i; is_first && j < (by_boot ? count : i + 1); j++)
			if (seen[j].boot == seen[i].boot)
				moments_add(&members, seen[j].value);
		if (is_first)
			moments_add(&units, members.mean);
	}
	return units;
}

static double drift_of(const struct observation *seen, size_t count)
{
	double *const drifts = allocate(count, sizeof *drifts);

	for (size_t i = 0; i < count; i++)
		drifts[i] = seen[i].drift;

	const double drift = median_of(drifts, count);

	free(drifts);
	return drift;
}

static struct variance variance_of(const struct observation *seen, size_t count,
				   const struct moments *units, const struct method *method)
{
	const struct variance between = variance_of_mean(units);
	struct moments cautious = {0};
	double least_variance = 0;
	double freedom = 0;

	for (size_t i = 0; i < count; i++) {
		if (isnan(seen[i].cautious.value))
			continue;
		least_variance += seen[i].least_variance / (double)count / (double)count;
		moments_add(&cautious, seen[i].cautious.value);
		freedom += seen[i].cautious.freedom;
	}
	/* As far as the samples account for the spread of the boots, they help to know it. */
	if (units->count >= FEWEST_UNITS && method->trusts_samples && between.value > 0)
		return (struct variance){fmax(between.value, least_variance),
					 between.freedom +
						 freedom * fmin(least_variance / between.value, 1)};
	if (units->count >= FEWEST_UNITS)
		return variance_sum(
			(struct variance){fmax(between.value, least_variance), between.freedom},
			(struct variance){drift_of(seen, count), freedom});

	struct variance assumed =
		variance_sum((struct variance){cautious.count > 0 ? cautious.mean : NAN, freedom},
			     (struct variance){method->allowance * method->allowance, INFINITY});

	assumed.value /= (double)units->count;
	return between.value > assumed.value
		       ? variance_sum(assumed, (struct variance){between.value - assumed.value,
								 between.freedom})
		       : assumed;
}

static struct pooled pool(const struct observation *seen, size_t count, const struct method *method)
{
	struct pooled pooled = {.boot = seen[0].boot};
	struct moments probe = {0};

	for (size_t i = 0; i < count; i++) {
		if (seen[i].boot != seen[0].boot)
			pooled.boot = SEVERAL_BOOTS;
		if (!isnan(seen[i].probe))
			moments_add(&probe, seen[i].probe);
		pooled.others += seen[i].others / (double)count;
		pooled.doubt += seen[i].doubt / (double)count;
	}

	const struct moments units = unit_means(seen, count, pooled.boot == SEVERAL_BOOTS);

	pooled.mean = units.mean;
	pooled.units = units.count;
	pooled.variance = variance_of(seen, count, &units, method);
	pooled.probe = probe.count > 0 ? probe.mean : NAN;
	return pooled;
}

/* However many runs one boot has, they cannot show how another boot would differ. */
static bool lacks_boots(const struct pooled *side, const struct pooled *other)
{
	return side->boot != SEVERAL_BOOTS && side->boot != other->boot;
}

/* The part of one allowance that the side's own variance does not hold. */
static double missing_allowance(const struct pooled *side, const struct pooled *other)
{
	if (!lacks_boots(side, other))
		return 0;
	return side->units >= FEWEST_UNITS ? 1 : 1 - 1 / (double)side->units;
}

static struct variance variance_between(const struct pooled *old, const struct pooled *new,
					double allowance)
{
	const double boots = missing_allowance(old, new) + missing_allowance(new, old);

	return variance_sum(variance_sum(old->variance, new->variance),
			    (struct variance){boots * allowance * allowance, INFINITY});
}

static double bias_between(const struct pooled *old, const struct pooled *new,
			   const struct method *method)
{
	return possible_bias(method, new->probe - old->probe, fmax(old->others, new->others)) +
	       fmax(old->doubt, new->doubt);
}

/* The first one, two ... of a side, in the order that speaks least for a change in `direction`. */
static struct pooled *mildest(const struct observations *side, double direction,
			      const struct method *method)
{
	struct observation *const sorted = allocate(side->count, sizeof *sorted);
	struct pooled *const pools = allocate(side->count, sizeof *pools);

	for (size_t i = 0; i < side->count; i++) {
		size_t place = i;

		for (;
		     place > 0 && direction * (sorted[place - 1].value - side->items[i].value) > 0;
		     place--)
			sorted[place] = sorted[place - 1];
		sorted[place] = side->items[i];
	}
	for (size_t i = 0; i < side->count; i++)
		pools[i] = pool(sorted, i + 1, method);
	free(sorted);
	return pools;
}

bool interval_adopt(struct interval *whole, struct interval part, double margin_percent)
{
	const enum verdict verdict = verdict_on(part, margin_percent);

	if (verdict == VERDICT_SLOWER && part.centre >= whole->centre)
		whole->above = part.centre + part.above - whole->centre;
	else if (verdict == VERDICT_FASTER && part.centre <= whole->centre)
		whole->below = whole->centre - (part.centre - part.below);
	else
		return false;
	return true;
}

/* A run that lost far more than the others adds to the spread, but casts no doubt on the loss. So
 * where the mildest runs show a change by themselves, their bound stands for all. */
static void heed_mildest(struct interval *interval, const struct observations sides[SIDES],
			 const struct method *method)
{
	const double direction = interval->centre < 0 ? -1 : 1;
	struct pooled *const old = mildest(&sides[OLD], -direction, method);
	struct pooled *const new = mildest(&sides[NEW], direction, method);
	const double normal =
		student_interval(0, (struct variance){1, INFINITY}, method->alpha).above;
	bool adopted = false;

	for (size_t i = sides[OLD].count; i-- > 0 && !adopted;) {
		for (size_t j = sides[NEW].count; j-- > 0 && !adopted;) {
			const double centre = new[j].mean - old[i].mean;
			const struct variance variance =
				variance_between(&old[i], &new[j], method->allowance);
			const double bias = bias_between(&old[i], &new[j], method);

			/* Student's t is slow to find, and never below the normal distribution's.
			 */
			if (direction * centre > normal * sqrt(variance.value) + bias &&
			    direction * as_percent(centre) > method->margin_percent)
				adopted = interval_adopt(
					interval,
					interval_widened(
						student_interval(centre, variance, method->alpha),
						bias),
					method->margin_percent);
		}
	}
	free(old);
	free(new);
}

struct contrast contrast_of(const struct observations sides[SIDES], const struct method *method)
{
	if (sides[OLD].count == 0 || sides[NEW].count == 0)
		return (struct contrast){.estimate.known = false};

	const struct pooled old = pool(sides[OLD].items, sides[OLD].count, method);
	const struct pooled new = pool(sides[NEW].items, sides[NEW].count, method);
	const struct variance variance = variance_between(&old, &new, method->allowance);
	struct interval interval =
		interval_widened(student_interval(new.mean - old.mean, variance, method->alpha),
				 bias_between(&old, &new, method));

	if (verdict_on(interval, method->margin_percent) == VERDICT_INCONCLUSIVE)
		heed_mildest(&interval, sides, method);

	struct contrast contrast = {
		.estimate = estimate_of(old.mean, interval),
		.variance = variance,
		.assumed = old.units < FEWEST_UNITS || new.units < FEWEST_UNITS ||
			   lacks_boots(&old, &new) || lacks_boots(&new, &old),
		.probe_gap = new.probe - old.probe,
		.others = {old.others, new.others},
		.doubt = fmax(old.doubt, new.doubt),
	};

	contrast.estimate.fell_every_time = true;
	for (size_t i = 0; i < sides[NEW].count; i++)
		contrast.estimate.fell_every_time &=
			as_percent(sides[NEW].items[i].value - old.mean) < -method->margin_percent;
	return contrast;
}

struct contrast contrast_with_none(struct observations changes, const struct method *method)
{
	/* As many boots as it takes for nothing to be assumed of them. */
	struct observation none[FEWEST_UNITS];

	for (int64_t i = 0; i < FEWEST_UNITS; i++)
		none[i] = (struct observation){.boot = i, .cautious = {0, INFINITY}};
	return contrast_of((const struct observations[SIDES]){{none, FEWEST_UNITS}, changes},
			   method);
}
