/* What the user asked to have measured. */
#ifndef KINDEX_SETTINGS_H
#define KINDEX_SETTINGS_H

#include "base/number.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct copy_count {
	uint64_t number;
	bool per_cpu; /* `2x` */
};

struct settings {
	const char **names; /* tests and suites */
	size_t name_count;
	struct copy_count *copy_counts; /* none: one copy, then one for each CPU */
	size_t copy_count_count;
	uint64_t samples; /* this and the next are 0 until they are given or filled in */
	uint64_t sample_ns;
	uint64_t slice_ns; /* 0: each test's own */
	uint64_t timeout_ns;
	uint64_t seed;
	const char *label;
	bool quiet;
};

#define USUAL_SAMPLES 10
#define USUAL_SAMPLE_NS (500 * NS_PER_MS)

static inline void settings_fill_defaults(struct settings *settings, uint64_t sample_ns)
{
	if (settings->samples == 0)
		settings->samples = USUAL_SAMPLES;
	if (settings->sample_ns == 0)
		settings->sample_ns = sample_ns;
}

#endif
