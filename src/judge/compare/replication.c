#include "judge/compare/internal.h"

#include "base/text.h"

#include <math.h>

static bool has_several_boots(const struct observation *observations, size_t count)
{
	for (size_t i = 1; i < count; i++)
		if (!text_equal(observations[i].boot, observations[0].boot))
			return true;
	return false;
}

static struct moments unit_means(const struct observation *observations, size_t count)
{
	const bool by_boot = has_several_boots(observations, count);
	struct moments units = {0};

	for (size_t i = 0; i < count; i++) {
		struct moments members = {0};
		bool is_first = true;

		for (size_t j = 0; j < count; j++) {
			if (by_boot ? !text_equal(observations[j].boot, observations[i].boot)
				    : j != i)
				continue;
			is_first &= j >= i;
			moments_add(&members, observations[j].value);
		}
		if (is_first)
			moments_add(&units, members.mean);
	}
	return units;
}

struct pooled pool(const struct observation *observations, size_t count, bool across_boots,
		   double allowance)
{
	const struct moments units = unit_means(observations, count);
	const struct variance seen = variance_of_mean(&units);
	const struct variance allowed = {allowance * allowance, INFINITY};
	struct pooled pooled = {units.count, units.mean, seen, true, 0};
	struct moments cautious = {0};
	double freedom = 0;

	for (size_t i = 0; i < count; i++) {
		if (isnan(observations[i].cautious.value))
			continue;
		pooled.least_variance +=
			observations[i].least_variance / (double)count / (double)count;
		moments_add(&cautious, observations[i].cautious.value);
		freedom += observations[i].cautious.freedom;
	}
	if (units.count >= FEWEST_UNITS) {
		/* However many runs one boot has, they cannot show how another boot would differ.
		 */
		pooled.assumed = across_boots && !has_several_boots(observations, count);
		pooled.variance.value = fmax(seen.value, pooled.least_variance);
		if (pooled.assumed)
			pooled.variance = variance_sum(pooled.variance, allowed);
		return pooled;
	}
	pooled.variance = variance_sum(
		(struct variance){cautious.count > 0 ? cautious.mean : NAN, freedom}, allowed);
	pooled.variance.value /= (double)units.count;
	if (seen.value > pooled.variance.value)
		pooled.variance = variance_sum(
			pooled.variance,
			(struct variance){seen.value - pooled.variance.value, seen.freedom});
	return pooled;
}
