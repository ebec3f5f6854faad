/* How long the tests of each suite run, unless the user says. */
#ifndef KINDEX_MEASURE_SCHEDULE_SUITES_H
#define KINDEX_MEASURE_SCHEDULE_SUITES_H

#include "model/settings.h"

struct pace {
	uint64_t samples;
	uint64_t sample_ns;
};

struct pace pace_of(const char *suite, const char *test, const struct settings *settings);

#endif
