/* Between rates in loops a second and the figures that are shown. */
#include "model/run/run.h"

#include "base/number.h"
#include "base/text.h"

static const double ROUNDING = 1e-9;

/* 0 for a unit that is no cost. A count is held as nanoseconds. */
static double ns_in(const char *unit)
{
	static const struct {
		const char *unit;
		double ns;
	} COSTS[] = {{"ns", 1}, {"us", 1e3}, {"ms", 1e6}, {"s", 1e9}};

	for (size_t i = 0; i < COUNT_OF(COSTS); i++)
		if (text_equal(unit, COSTS[i].unit))
			return COSTS[i].ns;
	return kind_counting(unit) != NULL ? 1 : 0;
}

bool unit_is_cost(const char *unit)
{
	return ns_in(unit) > 0;
}

/* Throughputs add up over copies. A time or a frequency is as one copy sees it. A count is for one
 * loop of any copy. */
double test_figure(const struct test *test, uint64_t copies, double rate)
{
	const struct run_kind *const count = kind_counting(test->unit);

	if (count != NULL) {
		const double figure = (double)NS_PER_SECOND / rate - (double)count->floor;

		return figure < ROUNDING ? 0 : figure;
	}
	if (unit_is_cost(test->unit))
		return (double)copies * (double)NS_PER_SECOND / rate / ns_in(test->unit);
	return rate * test->scale / (text_equal(test->unit, "MHz") ? (double)copies : 1);
}

double test_rate(const struct test *test, uint64_t copies, double figure)
{
	const struct run_kind *const count = kind_counting(test->unit);

	if (count != NULL)
		return (double)NS_PER_SECOND / (figure + (double)count->floor);
	return unit_is_cost(test->unit) ? test_figure(test, copies, figure)
					: figure / test_figure(test, copies, 1);
}
