#include "stats/outliers.h"
#include "unit.h"

TEST(an_outlier_is_far_by_score_and_by_share)
{
	const double alike[] = {100, 100.1, 99.9, 100, 95, 80, NAN};
	const double scattered[] = {60, 80, 100, 120, 140};
	const struct peers tight = peers_of(alike, 7);
	const struct peers loose = peers_of(scattered, 5);

	assert_int_equal(tight.count, 6);
	assert_true(is_outlier(&tight, 80));
	assert_true(is_outlier(&tight, 120));
	assert_false(is_outlier(&tight, 95));
	assert_false(is_outlier(&tight, NAN));
	assert_false(is_outlier(&loose, 60));
	assert_true(is_outlier(&loose, 20));
}

TEST(two_values_have_none)
{
	const double values[] = {100, 100};
	const struct peers peers = peers_of(values, 2);

	assert_false(is_outlier(&peers, 10));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(an_outlier_is_far_by_score_and_by_share),
		cmocka_unit_test(two_values_have_none),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
