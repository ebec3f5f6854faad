/* Kinds of core, in made-up copies of /sys/devices. */
#include "base/platform/cores.h"
#include "base/base.h"
#include "base/files.h"
#include "unit.h"

#include <stdlib.h>

static const int32_t ALL[] = {0, 1, 2, 3};

static void assert_picks(const char *machine, size_t first_allowed, int32_t first, size_t count,
			 const char *kind)
{
#if defined(PLATFORM_linux)
	char *const devices =
		text_format("%s/fixtures/cores/%s", environment_text("TEST_SOURCES"), machine);
	const struct cores cores =
		cores_among(devices, ALL + first_allowed, COUNT_OF(ALL) - first_allowed);

	assert_int_equal(cores.count, count);
	assert_int_equal(cores.cpus[0], first);
	assert_string_equal(cores.kind != NULL ? cores.kind : "", kind);
	assert_int_equal(cores.has_others, count < COUNT_OF(ALL) - first_allowed);
	free(cores.cpus);
	free(cores.kind);
	free(devices);
#else
	(void)machine, (void)first_allowed, (void)first, (void)count, (void)kind, (void)ALL;
	skip();
#endif
}

TEST(a_machine_with_one_kind_offers_all_of_its_cpus)
{
	assert_picks("absent", 0, 0, 4, "");
}

TEST(intels_performance_cores_are_taken_where_they_are_allowed)
{
	assert_picks("hybrid", 0, 0, 2, "performance cores");
	assert_picks("hybrid", 2, 2, 2, "efficiency cores");
	assert_picks("three-kinds", 0, 0, 2, "performance cores");
	assert_picks("three-kinds", 2, 2, 1, "efficiency cores");
	assert_picks("three-kinds", 3, 3, 1, "low-power efficiency cores");
}

TEST(elsewhere_the_largest_capacity_is_taken)
{
	assert_picks("big-little", 0, 2, 2, "cores of capacity 1024");
	assert_picks("big-little", 3, 3, 1, "cores of capacity 1024");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_machine_with_one_kind_offers_all_of_its_cpus),
		cmocka_unit_test(intels_performance_cores_are_taken_where_they_are_allowed),
		cmocka_unit_test(elsewhere_the_largest_capacity_is_taken),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
