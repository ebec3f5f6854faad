/* Between speeds and the figures that are shown. */
#include "model/run/run.h"

#include "base/number.h"
#include "base/text.h"

/* 0 for a unit that is no time. */
static double ns_in(const char *unit)
{
	static const struct {
		const char *unit;
		double ns;
	} TIMES[] = {{"ns", 1}, {"us", 1e3}, {"ms", 1e6}, {"s", 1e9}};

	for (size_t i = 0; i < COUNT_OF(TIMES); i++)
		if (text_equal(unit, TIMES[i].unit))
			return TIMES[i].ns;
	return 0;
}

bool unit_is_count(const char *unit)
{
	return metric_is_count(metric_of_unit(unit));
}

bool unit_is_cost(const char *unit)
{
	return ns_in(unit) > 0 || metric_of_unit(unit) != METRIC_RATE;
}

/* Throughputs add up over copies. A time or a frequency is as one copy sees it. A count is for one
 * loop of any copy. */
double test_figure(const struct test *test, uint64_t copies, double speed)
{
	if (metric_of_unit(test->unit) != METRIC_RATE)
		return metric_count(metric_of_unit(test->unit), speed);
	if (unit_is_cost(test->unit))
		return (double)copies * (double)NS_PER_SECOND / speed / ns_in(test->unit);
	return speed * test->scale / (text_equal(test->unit, "MHz") ? (double)copies : 1);
}

double test_speed(const struct test *test, uint64_t copies, double figure)
{
	if (metric_of_unit(test->unit) != METRIC_RATE)
		return metric_speed(metric_of_unit(test->unit), 1, figure);
	return unit_is_cost(test->unit) ? test_figure(test, copies, figure)
					: figure / test_figure(test, copies, 1);
}
