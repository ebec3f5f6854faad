/* The agent's slices against a clock whose steps and ticks the test sets. */
#include "agent/timers.h"

#include "base/clock.h"
#include "base/number.h"
#include "harness/harness.h"
#include "unit.h"

static uint64_t now;
static uint64_t step_ns;
static uint64_t reading_ns;
static uint64_t tick_ns;

uint64_t clock_now_ns(void)
{
	now += reading_ns;
	return now / step_ns * step_ns;
}

void clock_sleep_until(uint64_t moment_ns)
{
	now = greatest(now, (moment_ns / tick_ns + 1) * tick_ns);
}

static void set_clock(uint64_t step, uint64_t reading, uint64_t tick)
{
	now = 0;
	step_ns = step;
	reading_ns = reading;
	tick_ns = tick;
}

static void body(uint64_t loops)
{
	now += loops * NS_PER_US;
}

/* The share of its true rate that one of two copies reads, if the slice begins just after a tick.
 */
static double share_read(uint64_t known_tick_ns)
{
	struct pacer pacer = pacer_for(body, 0);

	clock_sleep_until(now);

	const struct window window =
		window_for(2, known_tick_ns, 2 * NS_PER_MS, 60 * NS_PER_MS, NS_PER_MS);

	return pacer_run_shared(&pacer, &window).loops / 60000;
}

TEST(copies_that_oversleep_by_a_tick_still_fill_the_window)
{
	set_clock(1, 20, 10 * NS_PER_MS);
	assert_near(share_read(0), 0.87, 0.01);
	assert_near(share_read(find_sleep_tick_ns()), 1, 0.001);
}

TEST(fine_timers_add_no_time)
{
	set_clock(1, 20, 50 * NS_PER_US);
	assert_int_equal(find_sleep_tick_ns(), 0);
}

TEST(a_coarse_clock_is_told_from_one_that_is_slow_to_read)
{
	set_clock(4 * NS_PER_MS, 30, 1);
	assert_int_equal(find_clock_step_ns(), 4 * NS_PER_MS);
	set_clock(30518, 30, 1);
	assert_int_equal(find_clock_step_ns(), 31000);
	set_clock(NS_PER_US, 30, 1);
	assert_int_equal(find_clock_step_ns(), NS_PER_US);
	set_clock(42, 20, 1);
	assert_int_equal(find_clock_step_ns(), 0);
	set_clock(70, 1500, 1);
	assert_int_equal(find_clock_step_ns(), 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(copies_that_oversleep_by_a_tick_still_fill_the_window),
		cmocka_unit_test(fine_timers_add_no_time),
		cmocka_unit_test(a_coarse_clock_is_told_from_one_that_is_slow_to_read),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
