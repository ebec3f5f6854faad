/* Reads the made-up trees in tests/fixtures/cgroup. */
#include "base/platform/linux/linux.h"
#include "unit.h"

static struct machine limits_in(const char *process_folder)
{
	struct machine machine = {
		.cgroup_cpus = NAN, .cgroup_memory_bytes = NAN, .cgroup_processes = NAN};

	cgroup_read_limits(process_folder, &machine);
	return machine;
}

TEST(version_2_takes_the_tightest_ancestor)
{
	const struct machine machine = limits_in("tests/fixtures/cgroup/v2");

	assert_near(machine.cgroup_cpus, 1.5, 0);
	assert_near(machine.cgroup_memory_bytes, 1048576, 0);
	assert_true(isnan(machine.cgroup_processes));
}

TEST(version_1_works_in_a_container_that_sees_only_its_own_group)
{
	const struct machine machine = limits_in("tests/fixtures/cgroup/v1");

	assert_near(machine.cgroup_cpus, 0.5, 0);
	assert_true(isnan(machine.cgroup_memory_bytes));
}

TEST(without_proc_nothing_is_known)
{
	assert_true(isnan(limits_in("tests/fixtures/cgroup/none").cgroup_cpus));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(version_2_takes_the_tightest_ancestor),
		cmocka_unit_test(version_1_works_in_a_container_that_sees_only_its_own_group),
		cmocka_unit_test(without_proc_nothing_is_known),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
