#include "stats/interval.h"

#include "stats/student.h"

#include <math.h>

enum { EVEN_LOOKS = 3 };

struct variance variance_sum(struct variance first, struct variance second)
{
	const double sum = first.value + second.value;
	const double divisor =
		first.value * first.value / first.df + second.value * second.value / second.df;

	return (struct variance){sum, divisor > 0 ? sum * sum / divisor : INFINITY};
}

struct variance variance_of_mean(const struct moments *values)
{
	const double count = (double)values->count;

	return (struct variance){pow(moments_deviation(values), 2) / count, count - 1};
}

struct interval student_interval(double centre, struct variance variance, double alpha)
{
	const double reach = isnan(variance.value) || isnan(alpha)
				     ? NAN
				     : student_critical(alpha, variance.df) * sqrt(variance.value);

	return (struct interval){centre, reach, reach};
}

double look_share(uint64_t count, uint64_t first_look)
{
	/* 1/4, 1/4, 1/4, 1/8, 1/16 ... */
	double share = 1.0 / (EVEN_LOOKS + 1);
	int look = 1;

	for (uint64_t looked = first_look; looked < count; looked *= 2)
		if (++look > EVEN_LOOKS)
			share /= 2;
	return share;
}

double as_percent(double logarithm)
{
	return 100 * expm1(logarithm);
}

enum verdict verdict_on(struct interval interval, double margin_percent)
{
	const double change = as_percent(interval.centre);
	const double low = as_percent(interval.centre - interval.below);
	const double high = as_percent(interval.centre + interval.above);

	/* With no interval, each of these comparisons is false. */
	if (low >= -margin_percent && high <= margin_percent)
		return VERDICT_SAME;
	if (high < 0 && change < -margin_percent)
		return VERDICT_SLOWER;
	if (low > 0 && change > margin_percent)
		return VERDICT_FASTER;
	return VERDICT_INCONCLUSIVE;
}

const char *verdict_name(enum verdict verdict)
{
	static const char *const NAMES[] = {"same", "faster", "inconclusive", "untested", "slower"};

	return NAMES[verdict];
}

enum blame blame_on(struct interval interval, double loss_percent)
{
	if (as_percent(interval.centre + interval.above) < -loss_percent)
		return BLAME_BAD;
	return as_percent(interval.centre - interval.below) > -loss_percent ? BLAME_GOOD
									    : BLAME_OPEN;
}

bool is_look(uint64_t count, uint64_t first_look)
{
	const uint64_t multiple = count / first_look;

	return count % first_look == 0 && (multiple & (multiple - 1)) == 0;
}
