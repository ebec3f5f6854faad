/* Reads the levels of the memory hierarchy off the curve of latency against size. */
#ifndef KINDEX_MODEL_RUN_CURVE_H
#define KINDEX_MODEL_RUN_CURVE_H

#include "model/derivations.h"
#include "model/run/run.h"

enum { CURVE_FEWEST_POINTS = 8 };

/* The point that stands for the level. If there is none, it gives NULL and may set `reason`. */
const struct test *curve_level(const struct run *run, const struct section *section,
			       enum method level, const char **reason);

#endif
