#include "base/files.h"
#include "base/platform/linux/linux.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ARM_CORE(part)                                                                             \
	"CPU implementer\t: 0x41\nCPU variant\t: 0x2\nCPU part\t: " part "\nCPU revision\t: 0\n\n"
#define RISCV_CORE(vendor)                                                                         \
	"isa\t\t: rv64imac\nmvendorid\t: " vendor "\nmarchid\t\t: 0x1\nmimpid\t\t: 0x0\n\n"

static void assert_model(const char *cpuinfo, const char *wanted)
{
	struct error error = {0};
	const int file = scratch_file_with(cpuinfo, strlen(cpuinfo), &error);
	char *const path = path_for_child(file, &error);
	char *const model = cpuinfo_model(path);

	assert_string_equal(model, wanted);
	free(model);
	free(path);
	close(file);
}

TEST(x86_has_only_its_name)
{
	assert_model("vendor_id\t: GenuineIntel\nmodel name\t: Example CPU\n", "Example CPU");
}

TEST(arm_lists_each_kind_of_core_once)
{
	assert_model(ARM_CORE("0xd05") ARM_CORE("0xd05") ARM_CORE("0xd0b"),
		     "implementer 0x41 part 0xd05 [0x41 variant 0x2 part 0xd05 revision 0, "
		     "0x41 variant 0x2 part 0xd0b revision 0]");
	assert_model("model name\t: ARMv7 Processor rev 0 (v7l)\n" ARM_CORE("0xc07"),
		     "ARMv7 Processor rev 0 (v7l) [0x41 variant 0x2 part 0xc07 revision 0]");
}

TEST(riscv_goes_by_its_numbers)
{
	assert_model(RISCV_CORE("0x5b7") RISCV_CORE("0x5b7"),
		     "RISC-V [vendor 0x5b7 architecture 0x1 implementation 0x0]");
}

TEST(s390x_goes_by_its_machine_type)
{
	assert_model("vendor_id       : IBM/S390\n# processors    : 2\n"
		     "processor 0: version = FF,  identification = 0133E8,  machine = 8561\n"
		     "processor 1: version = FF,  identification = 0233E8,  machine = 8561\n"
		     "cpu number      : 0\nmachine         : 8561\n",
		     "IBM/S390 [machine 8561]");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(x86_has_only_its_name),
		cmocka_unit_test(arm_lists_each_kind_of_core_once),
		cmocka_unit_test(riscv_goes_by_its_numbers),
		cmocka_unit_test(s390x_goes_by_its_machine_type),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
