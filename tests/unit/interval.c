/* Reference values are from SciPy 1.10.1; each test names the call. */
#include "stats/interval.h"
#include "base/base.h"
#include "stats/random.h"
#include "stats/student.h"
#include "unit.h"

static const double FIRST[] = {1.0, 1.3, 0.9, 1.1};
static const double SECOND[] = {1.6, 1.2, 2.1, 1.7, 1.9, 1.4};

static struct moments moments_of(const double *values, size_t count)
{
	struct moments moments = {0};

	for (size_t i = 0; i < count; i++)
		moments_add(&moments, values[i]);
	return moments;
}

/* scipy.stats.t.isf(alpha / 2, df), and norm.isf for infinite df */
TEST(critical_values_match_scipy)
{
	static const double CASES[][3] = {
		{0.05, 1, 12.706204736432102},    {0.05, 2, 4.3026527299112765},
		{0.05, 9, 2.262157162740992},     {0.05 / 28, 9, 4.374361258633198},
		{0.01, 3.7, 4.869252253428672},   {0.05, 30, 2.042272456301238},
		{1e-6, 1, 636619.7723669233},     {0.5, 5, 0.7266868437979397},
		{0.001, 1000, 3.300282648423827}, {0.05, INFINITY, 1.9599639845400545},
	};

	for (size_t i = 0; i < COUNT_OF(CASES); i++)
		assert_near(student_critical(CASES[i][0], CASES[i][1]), CASES[i][2],
			    1e-5 * CASES[i][2]);
}

/* scipy.stats.ttest_ind(SECOND, FIRST, equal_var=False): its statistic, and its p-value as the
 * alpha at which the interval just touches zero */
TEST(welchs_interval_matches_scipy)
{
	const struct moments first = moments_of(FIRST, COUNT_OF(FIRST));
	const struct moments second = moments_of(SECOND, COUNT_OF(SECOND));
	const struct variance sum =
		variance_sum(variance_of_mean(&first), variance_of_mean(&second));
	const double change = second.mean - first.mean;

	assert_near(change / sqrt(sum.value), 3.627561712789944, 1e-9);
	assert_near(student_interval(change, sum, 0.007061238332202473).above, change, 1e-7);
}

static struct interval sequential_interval(const struct moments *values, uint64_t first_look,
					   double alpha)
{
	return student_interval(values->mean, variance_of_mean(values),
				alpha * look_share(values->count, first_look));
}

/* scipy.stats.ttest_1samp(SECOND, 0).confidence_interval(1 - 0.05 / 4) */
TEST(a_first_look_spends_a_quarter_of_alpha)
{
	const struct moments values = moments_of(SECOND, COUNT_OF(SECOND));
	const struct interval interval = sequential_interval(&values, COUNT_OF(SECOND), 0.05);

	assert_near(interval.centre - interval.below, 1.1412062415257194, 1e-7);
	assert_near(interval.centre + interval.above, 2.158793758474281, 1e-7);
}

TEST(stopping_at_the_first_look_that_excludes_zero_keeps_the_error_rate)
{
	enum { TRIALS = 600, FIRST_LOOK = 5, LAST_LOOK = 320 };
	uint64_t random = 1;
	int errors = 0;

	for (int trial = 0; trial < TRIALS; trial++) {
		struct moments values = {0};
		bool excluded = false;

		for (size_t look = FIRST_LOOK; look <= LAST_LOOK && !excluded; look *= 2) {
			while (values.count < look)
				moments_add(&values, (double)random_below(&random, 1000) -
							     (double)random_below(&random, 1000));
			excluded = fabs(values.mean) >
				   sequential_interval(&values, FIRST_LOOK, 0.1).above;
		}
		errors += excluded;
	}
	assert_in_range(errors, 1, TRIALS / 10);
}

static enum verdict verdict_of(double percent, double reach)
{
	return verdict_on((struct interval){log1p(percent / 100), reach, reach}, 2);
}

TEST(each_verdict_has_its_rule)
{
	assert_int_equal(verdict_of(-1, 0.005), VERDICT_SAME);
	assert_int_equal(verdict_of(-1.9, 0.005), VERDICT_INCONCLUSIVE);
	assert_int_equal(verdict_of(-2.1, 0.02), VERDICT_SLOWER);
	assert_int_equal(verdict_of(2.1, 0.02), VERDICT_FASTER);
	assert_int_equal(verdict_of(-20, 0.3), VERDICT_INCONCLUSIVE);
	assert_int_equal(verdict_of(0, 0.03), VERDICT_INCONCLUSIVE);
	assert_int_equal(verdict_of(-50, NAN), VERDICT_INCONCLUSIVE);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(critical_values_match_scipy),
		cmocka_unit_test(welchs_interval_matches_scipy),
		cmocka_unit_test(a_first_look_spends_a_quarter_of_alpha),
		cmocka_unit_test(
			stopping_at_the_first_look_that_excludes_zero_keeps_the_error_rate),
		cmocka_unit_test(each_verdict_has_its_rule),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
