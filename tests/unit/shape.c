#include "base/base.h"
#include "base/number.h"
#include "measure/schedule/internal.h"
#include "unit.h"

static const struct shape_input USUAL = {
	.sample_ns = 500 * NS_PER_MS, .own_slice_ns = 10 * NS_PER_MS, .copies = 1, .cpus = 2};

TEST(one_copy_keeps_the_tests_own_slice)
{
	const struct shape shape = shape_for(&USUAL);

	assert_int_equal(shape.slices, 50);
	assert_int_equal(shape.slice_ns, 10 * NS_PER_MS);
	assert_false(shape.stretched);
}

TEST(slices_grow_with_copies_and_stay_mostly_timed)
{
	struct shape_input input = USUAL;
	uint64_t before = 0;

	for (; input.copies < 5000; input.copies *= 2) {
		const struct shape shape = shape_for(&input);

		assert_true(shape.slice_ns >= before);
		assert_true((double)shape.slice_ns > 0.85 * (double)shape_turn_ns(&shape));
		assert_int_equal(shape.stretched, input.copies > 50);
		before = shape.slice_ns;
	}
}

TEST(the_users_slice_wins_up_to_a_whole_sample)
{
	struct shape_input input = USUAL;

	input.copies = 8;
	input.slice_ns = 5 * NS_PER_MS;
	assert_int_equal(shape_for(&input).slices, 100);
	input.slice_ns = 60 * NS_PER_SECOND;
	assert_int_equal(shape_for(&input).slices, 1);
	assert_int_equal(shape_for(&input).slice_ns, input.sample_ns);
}

TEST(five_loops_a_second_stretch_the_sample_to_ten_loops)
{
	struct shape_input input = USUAL;

	input.loop_ns = 200 * NS_PER_MS;
	input.slice_ns = NS_PER_MS;

	const struct shape shape = shape_for(&input);

	assert_int_equal(shape.slices, 1);
	assert_int_equal(shape.slice_ns, 2 * NS_PER_SECOND);
	assert_true(shape.stretched);
}

TEST(the_halves_of_a_pair_lie_close_unless_copies_share_a_cpu)
{
	static const uint64_t CASES[][3] = {
		{1, 2, 1250}, {2, 2, 2500}, {200, 200, 50000}, {4, 2, 125000}};
	struct shape_input input = USUAL;

	input.is_close = true;
	for (size_t i = 0; i < COUNT_OF(CASES); i++) {
		input.copies = CASES[i][0];
		input.cpus = CASES[i][1];
		assert_int_equal(shape_for(&input).slice_ns, CASES[i][2] * NS_PER_US);
	}
}

TEST(a_test_that_wakes_another_cpu_gets_long_slices_after_a_long_lead_in)
{
	struct shape_input input = USUAL;

	input.own_slice_ns = 25 * NS_PER_MS;
	input.wakes_other_cpu = true;

	const struct shape shape = shape_for(&input);

	assert_int_equal(shape.slices, 20);
	assert_int_equal(shape.joined * shape.slice_ns, 250 * NS_PER_MS);
	assert_int_equal(shape.lead_in_ns, 50 * NS_PER_MS);
	input.is_close = true;
	assert_int_equal(shape_for(&input).joined, 1);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_halves_of_a_pair_lie_close_unless_copies_share_a_cpu),
		cmocka_unit_test(
			a_test_that_wakes_another_cpu_gets_long_slices_after_a_long_lead_in),
		cmocka_unit_test(one_copy_keeps_the_tests_own_slice),
		cmocka_unit_test(slices_grow_with_copies_and_stay_mostly_timed),
		cmocka_unit_test(the_users_slice_wins_up_to_a_whole_sample),
		cmocka_unit_test(five_loops_a_second_stretch_the_sample_to_ten_loops),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
