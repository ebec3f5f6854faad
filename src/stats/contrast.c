#include "stats/contrast.h"

#include <math.h>
#include <stdlib.h>

struct group {
	struct moments units;
	double highest;
	double least_variance; /* summed over the units, as is the next */
	double inverse_sizes;
	double squares_within; /* of the distances from each unit's mean */
};

static int by_unit(const void *left, const void *right)
{
	const uint64_t first = ((const struct observation *)left)->unit;
	const uint64_t second = ((const struct observation *)right)->unit;

	return (first > second) - (first < second);
}

static struct group group_of(const struct observations *all)
{
	struct group group = {.highest = -INFINITY};

	if (all->count > 0)
		qsort(all->items, all->count, sizeof *all->items, by_unit);
	for (size_t first = 0, end = 0; first < all->count; first = end) {
		struct moments members = {0};
		double least_variance = 0;

		for (; end < all->count && all->items[end].unit == all->items[first].unit; end++) {
			moments_add(&members, all->items[end].value);
			least_variance += fmax(all->items[end].least_variance, 0);
		}
		moments_add(&group.units, members.mean);
		group.highest = fmax(group.highest, members.mean);
		group.least_variance += least_variance / pow((double)members.count, 2);
		group.inverse_sizes += 1 / (double)members.count;
		group.squares_within += members.squares;
	}
	return group;
}

static struct variance scaled(struct variance variance, double factor)
{
	return (struct variance){variance.value * factor, variance.df};
}

/* Only the excess is as uncertain as the observed variance is. */
static struct variance raised_to(struct variance assumed, struct variance observed)
{
	return observed.df > 0 && observed.value > assumed.value
		       ? variance_sum(assumed, (struct variance){observed.value - assumed.value,
								 observed.df})
		       : assumed;
}

/* Of one observation around the mean of its unit. */
static struct variance variance_within(const struct observations groups[GROUPS],
				       struct variance observed)
{
	struct variance sum = {0, INFINITY};
	double known = 0;

	for (size_t group = 0; group < GROUPS; group++) {
		for (size_t i = 0; i < groups[group].count; i++) {
			if (isnan(groups[group].items[i].usual.value))
				continue;
			sum = variance_sum(sum, groups[group].items[i].usual);
			known++;
		}
	}
	return known > 0 ? raised_to(scaled(sum, 1 / known), observed) : observed;
}

struct contrast contrast_of(const struct observations groups[GROUPS], bool may_assume)
{
	const struct group sums[GROUPS] = {group_of(&groups[0]), group_of(&groups[1])};
	struct contrast contrast = {sums[1].units.mean - sums[0].units.mean,
				    sums[1].highest - sums[0].units.mean, .allowance = NAN};
	struct variance between = {0, 0};
	struct variance within = {0, 0};
	double unit_weight = 0; /* what the variance of a unit adds to that of the difference */
	double member_weight = 0;

	for (size_t i = 0; i < GROUPS; i++) {
		const double units = (double)sums[i].units.count;

		if (units == 0)
			continue;
		contrast.units[i] = sums[i].units.count;
		contrast.least_variance += sums[i].least_variance / units / units;
		contrast.allowance = fmax(contrast.allowance, groups[i].items[0].allowance);
		between = (struct variance){between.value + sums[i].units.squares,
					    between.df + units - 1};
		within = (struct variance){within.value + sums[i].squares_within,
					   within.df + (double)groups[i].count - units};
		unit_weight += 1 / units;
		member_weight += sums[i].inverse_sizes / units / units;
	}
	between = scaled(between, unit_weight / between.df);
	within = variance_within(groups, scaled(within, 1 / within.df));

	const struct variance assumed =
		variance_sum(scaled(within, member_weight),
			     (struct variance){pow(contrast.allowance, 2) * unit_weight, INFINITY});

	contrast.has_few_units = between.df < (FEWEST_UNITS - 1) * (groups[0].count > 0 ? 2 : 1);
	contrast.is_assumed = may_assume && contrast.has_few_units && !isnan(assumed.value);
	contrast.expected = assumed.value;
	/* One degree of freedom gives a tiny variance too often. */
	contrast.variance =
		contrast.is_assumed ? raised_to(assumed, between)
		: between.df > 1 ? (struct variance){fmax(between.value, contrast.least_variance),
						     between.df}
				 : (struct variance){NAN, NAN};
	return contrast;
}

struct variance contrast_variance_at(const struct contrast *contrast, double units)
{
	struct variance later = {0, 0};
	double weight = 0;

	for (size_t i = contrast->units[0] == 0; i < GROUPS; i++) {
		const double count = fmax((double)contrast->units[i], units);

		weight += 1 / (double)contrast->units[i];
		later = (struct variance){later.value + 1 / count, later.df + count - 1};
	}
	return scaled(later, (isnan(contrast->variance.value) ? contrast->expected
							      : contrast->variance.value) /
				     weight);
}
