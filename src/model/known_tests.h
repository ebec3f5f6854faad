/* What the descriptors under src/loops/ say, for programs that run no test themselves. */
#ifndef KINDEX_MODEL_KNOWN_TESTS_H
#define KINDEX_MODEL_KNOWN_TESTS_H

#include "model/settings.h"

struct known_test {
	const char *name;
	const char *suite;
	const char *label; /* without its point */
	const char *unit;
	const char *summary;
	const char *tools;   /* the system's programs that it runs */
	const char *options; /* of Linux's configuration that it needs */
	bool uses_files;
	uint32_t samples; /* 0 in this and the next: the usual */
	uint32_t sample_ms;
};

extern const struct known_test KNOWN_TESTS[];
extern const size_t KNOWN_TEST_COUNT;

/* It has no name if only a target knows the test. */
struct known_test known_test_named(const char *test);

/* Whether a sample of the suite's tests is one run of another program, however long that is. */
bool runs_whole(const char *suite);

struct pace {
	uint64_t samples;
	uint64_t sample_ns;
};

/* How long a test runs. One that only the target knows gets the usual. */
struct pace pace_of(const char *test, const struct settings *settings);

/* With the point that the test's name has, if any. On the heap. */
char *full_label(const char *test, const char *label);

#endif
