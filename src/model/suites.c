#include "model/suites.h"

#include "base/base.h"
#include "base/number.h"
#include "base/text.h"
#include "model/derivations.h"

const struct joint_suite JOINT_SUITES[] = {
	{"kernel",
	 {INDEX_SUITE, "calls", "mm", "vfs", "ipc", "context1-same", "fstime", "pipe-bandwidth",
	  "shell1", "tcp-latency", "udp-latency"},
	 .sample_ms = 80},
	{UNIXBENCH_SUITE,
	 {"dhry2reg", "whetstone-double", "execl", "fstime", "fsbuffer", "fsdisk", "pipe",
	  "context1", "spawn", "shell1", "shell8", "syscall"},
	 .sample_ms = 0},
};

const size_t JOINT_SUITE_COUNT = COUNT_OF(JOINT_SUITES);

static const struct joint_suite *joint_suite_named(const char *name)
{
	for (size_t i = 0; i < JOINT_SUITE_COUNT; i++)
		if (text_equal(JOINT_SUITES[i].name, name))
			return &JOINT_SUITES[i];
	return NULL;
}

static bool names_itself(const char *name, const char *test, const char *suite)
{
	return text_equal(name, test) || is_of_program(test, name) || text_equal(name, suite);
}

bool name_covers(const char *name, const char *test, const char *suite)
{
	const struct joint_suite *const joint = joint_suite_named(name);

	for (size_t i = 0; joint != NULL && joint->members[i] != NULL; i++)
		if (names_itself(joint->members[i], test, suite))
			return true;
	return names_itself(name, test, suite);
}

uint64_t asked_sample_ns(const struct settings *settings)
{
	for (size_t i = 0; settings->sample_ns == 0 && i < settings->name_count; i++) {
		const struct joint_suite *const joint = joint_suite_named(settings->names[i]);

		if (joint != NULL && joint->sample_ms > 0)
			return joint->sample_ms * NS_PER_MS;
	}
	return settings->sample_ns;
}
