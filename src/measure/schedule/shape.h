/* How one sample of a test is cut into slices. */
#ifndef KINDEX_MEASURE_SCHEDULE_SHAPE_H
#define KINDEX_MEASURE_SCHEDULE_SHAPE_H

#include <stdbool.h>
#include <stdint.h>

struct demand {
	uint64_t sample_ns;
	uint64_t slice_ns; /* the user's, or 0 */
	uint64_t own_slice_ns;
	uint64_t copies;
	uint64_t cpus;
	bool unsliced;
	bool one_loop;    /* is the sample */
	uint64_t loop_ns; /* as one copy sees it; 0 if not known */
};

struct shape {
	uint64_t slices;
	uint64_t slice_ns;
	uint64_t lead_in_ns;
	uint64_t first_lead_in_ns; /* in fresh processes */
	uint64_t tail_ns;
	bool stretched; /* the sample is longer than was asked for */
};

struct shape shape_for(const struct demand *demand);

/* One short slice, run before the first sample to learn loop_ns. */
struct shape shape_of_pilot(const struct demand *demand);

/* One slice with its untimed ends. */
uint64_t shape_turn_ns(const struct shape *shape);

#endif
