/* The pacer against a clock that only the loop body moves. */
#include "base/clock.h"
#include "base/number.h"
#include "harness/harness.h"
#include "unit.h"

static uint64_t now;
static uint64_t loop_ns;
static uint64_t loops_made;
static uint64_t clock_readings;

uint64_t clock_now_ns(void)
{
	clock_readings++;
	return now;
}

void clock_sleep_until(uint64_t moment_ns)
{
	now = greatest(now, moment_ns);
}

static void body(uint64_t loops)
{
	loops_made += loops;
	now += loops * loop_ns;
}

static struct pacer pacer_with(uint64_t each_ns)
{
	now = 0;
	loop_ns = each_ns;
	loops_made = 0;
	clock_readings = 0;
	return pacer_for(body, 0);
}

static const struct window WINDOW = {0, 100 * NS_PER_MS, 1100 * NS_PER_MS, 1120 * NS_PER_MS};

TEST(one_copy_counts_whole_loops_and_leaves_out_the_lead_in)
{
	struct pacer pacer = pacer_with(700);
	const struct tally tally = pacer_run_alone(&pacer, NS_PER_MS, 10 * NS_PER_MS);

	assert_near(tally.loops, 14286, 0);
	assert_int_equal(tally.ns, 14286 * 700);
	assert_int_equal(loops_made, 14286 + 1429);
	assert_int_equal(pacer.loops_made, loops_made);
}

TEST(the_clock_is_read_rarely)
{
	struct pacer pacer = pacer_with(50);

	pacer_run_alone(&pacer, 0, NS_PER_SECOND);
	assert_in_range(clock_readings, 1, loops_made / 1000);
}

TEST(a_loop_longer_than_the_slice_is_timed_whole)
{
	struct pacer pacer = pacer_with(200 * NS_PER_MS);
	const struct tally tally = pacer_run_alone(&pacer, NS_PER_MS, 10 * NS_PER_MS);

	assert_near(tally.loops, 1, 0);
	assert_int_equal(tally.ns, 200 * NS_PER_MS);
}

TEST(loops_that_straddle_a_shared_window_count_by_their_share)
{
	struct pacer pacer = pacer_with(300 * NS_PER_MS);
	const struct tally tally = pacer_run_shared(&pacer, &WINDOW);

	assert_near(tally.loops, 1000.0 / 300, 1e-9);
	assert_int_equal(tally.ns, NS_PER_SECOND);
	assert_true(tally.worked);
}

TEST(a_copy_that_starts_late_gets_no_window_of_its_own)
{
	struct pacer pacer = pacer_with(1000);

	now = 850 * NS_PER_MS;

	const struct tally tally = pacer_run_shared(&pacer, &WINDOW);

	assert_near(tally.loops, 250000, 1e-6);
	assert_int_equal(tally.ns, NS_PER_SECOND);
}

TEST(a_copy_that_is_stuck_or_absent_for_the_whole_window_did_no_work)
{
	struct pacer pacer = pacer_with(2 * NS_PER_SECOND);

	assert_false(pacer_run_shared(&pacer, &WINDOW).worked);
	assert_false(pacer_run_shared(&pacer, &WINDOW).worked);
	assert_int_equal(loops_made, 1);
}

TEST(a_probed_slice_tells_stalls_from_running)
{
	struct pacer pacer = pacer_with(1000);

	assert_int_equal(pacer_run_probed(&pacer, NS_PER_MS, 10 * NS_PER_MS).stall_ns, 0);
	pacer = pacer_with(25 * NS_PER_MS);

	const struct tally tally = pacer_run_probed(&pacer, 0, 10 * NS_PER_MS);

	assert_near(tally.loops, 1, 0);
	assert_int_equal(tally.ns, 25 * NS_PER_MS);
	assert_int_equal(tally.stall_ns, 24 * NS_PER_MS);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(one_copy_counts_whole_loops_and_leaves_out_the_lead_in),
		cmocka_unit_test(a_probed_slice_tells_stalls_from_running),
		cmocka_unit_test(the_clock_is_read_rarely),
		cmocka_unit_test(a_loop_longer_than_the_slice_is_timed_whole),
		cmocka_unit_test(loops_that_straddle_a_shared_window_count_by_their_share),
		cmocka_unit_test(a_copy_that_starts_late_gets_no_window_of_its_own),
		cmocka_unit_test(a_copy_that_is_stuck_or_absent_for_the_whole_window_did_no_work),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
