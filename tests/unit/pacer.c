/* The pacer against a clock that only the loop body moves. */
#include "base/base.h"
#include "base/clock.h"
#include "base/number.h"
#include "harness/harness.h"
#include "unit.h"

static uint64_t now;
static uint64_t loop_ns;
static uint64_t loops_made;
static uint64_t clock_readings;
static uint64_t pause_at_loop;
static uint64_t pause_ns;
static uint64_t quiet_from_ns;

uint64_t clock_now_ns(void)
{
	clock_readings++;
	return now;
}

void clock_sleep_until(uint64_t moment_ns)
{
	now = greatest(now, moment_ns);
}

struct probe probe_cpu(struct pacer *pacer)
{
	(void)pacer;
	return (struct probe){now < quiet_from_ns ? 6000 : 3300, 3000};
}

static void body(uint64_t loops)
{
	if (loops_made <= pause_at_loop && pause_at_loop < loops_made + loops)
		now += pause_ns;
	loops_made += loops;
	now += loops * loop_ns;
}

static struct pacer pacer_with(uint64_t each_ns)
{
	now = 0;
	loop_ns = each_ns;
	loops_made = 0;
	clock_readings = 0;
	pause_ns = 0;
	quiet_from_ns = 0;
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

static struct pacer probing_pacer(uint64_t each_ns)
{
	pacer_with(each_ns);
	return pacer_for_probing(body, 0);
}

TEST(a_probed_slice_tells_stalls_from_running)
{
	static const uint64_t PAUSES_NS[] = {0, 150 * NS_PER_US, 20 * NS_PER_MS};

	for (size_t i = 0; i < COUNT_OF(PAUSES_NS); i++) {
		struct pacer pacer = probing_pacer(1000);

		pause_at_loop = 5000;
		pause_ns = PAUSES_NS[i];

		const struct tally tally = pacer_run_probed(&pacer, NS_PER_MS, 10 * NS_PER_MS);

		assert_near((double)tally.stall_ns, (double)pause_ns, 5000);
		assert_near((double)tally.ns, 1000 * tally.loops + (double)pause_ns, 0);
	}
}

TEST(a_loop_that_is_always_slow_is_no_stall)
{
	struct pacer pacer = probing_pacer(25 * NS_PER_MS);

	assert_int_equal(pacer_run_probed(&pacer, NS_PER_MS, 100 * NS_PER_MS).stall_ns, 0);
}

TEST(each_part_of_a_slice_gives_its_calmest_chunk)
{
	struct pacer pacer = probing_pacer(1000);

	quiet_from_ns = 5 * NS_PER_MS;

	const struct tally tally = pacer_run_probed(&pacer, NS_PER_MS, 9 * NS_PER_MS);

	for (size_t i = 0; i < 3; i++) {
		assert_near(tally.chunks[i].contention, i == 0 ? 2 : 1.1, 1e-6);
		assert_int_equal(tally.chunks[i].ns, 1000 * tally.chunks[i].loops);
		assert_in_range(tally.chunks[i].ns, 500 * NS_PER_US, NS_PER_MS);
	}
	assert_int_equal(tally.chunks[3].loops, 0);
}

TEST(a_copy_whose_batches_are_longer_than_the_window_has_worked)
{
	static const struct window SHORT = {100 * NS_PER_MS, 101 * NS_PER_MS, 106 * NS_PER_MS,
					    107 * NS_PER_MS};

	pacer_with(600 * NS_PER_US);

	struct pacer pacer = pacer_for(body, 40000);

	pacer_run_alone(&pacer, 0, 99 * NS_PER_MS);
	assert_true(pacer_run_shared(&pacer, &SHORT).worked);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_probed_slice_tells_stalls_from_running),
		cmocka_unit_test(a_loop_that_is_always_slow_is_no_stall),
		cmocka_unit_test(each_part_of_a_slice_gives_its_calmest_chunk),
		cmocka_unit_test(a_copy_whose_batches_are_longer_than_the_window_has_worked),
		cmocka_unit_test(one_copy_counts_whole_loops_and_leaves_out_the_lead_in),

		cmocka_unit_test(the_clock_is_read_rarely),
		cmocka_unit_test(a_loop_longer_than_the_slice_is_timed_whole),
		cmocka_unit_test(loops_that_straddle_a_shared_window_count_by_their_share),
		cmocka_unit_test(a_copy_that_starts_late_gets_no_window_of_its_own),
		cmocka_unit_test(a_copy_that_is_stuck_or_absent_for_the_whole_window_did_no_work),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
