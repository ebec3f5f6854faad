/* Suites that are made of other suites and tests. */
#ifndef KINDEX_MODEL_SUITES_H
#define KINDEX_MODEL_SUITES_H

#include "model/settings.h"

#define UNIXBENCH_SUITE "unixbench"

enum { UNIXBENCH_TEST_COUNT = 12 };

struct joint_suite {
	const char *name;
	const char *members[16]; /* up to a NULL */
	uint32_t sample_ms;      /* for the whole run; 0 leaves each test its own */
};

extern const struct joint_suite JOINT_SUITES[];
extern const size_t JOINT_SUITE_COUNT;

/* Whether the name means this test, as its own name, its suite, or a joint suite. */
bool name_covers(const char *name, const char *test, const char *suite);

/* That of -t, or of a suite that was named, or 0. */
uint64_t asked_sample_ns(const struct settings *settings);

#endif
