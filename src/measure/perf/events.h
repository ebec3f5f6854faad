/* Picks the test's samples out of perf's list of all that the machine did. */
#ifndef KINDEX_MEASURE_PERF_EVENTS_H
#define KINDEX_MEASURE_PERF_EVENTS_H

#include "measure/perf/subject.h"
#include "model/profile/profile.h"

/* Fills in the profile's samples and functions. A line that is not understood ends the program. */
void events_count(int events, const struct subject *subject, struct profile *profile);

#endif
