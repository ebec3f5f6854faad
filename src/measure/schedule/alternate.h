/* `ab`: two sides in alternation, for as long as a verdict needs. */
#ifndef KINDEX_MEASURE_SCHEDULE_ALTERNATE_H
#define KINDEX_MEASURE_SCHEDULE_ALTERNATE_H

#include "measure/schedule/side.h"

struct alternation {
	double margin_percent; /* NAN for counts, to leave each test its own */
	uint64_t max_time_ns;
	double hunted_percent; /* for bisect: the loss that parts good from bad; otherwise 0 */
};

/* Ends the program unless both sides have the same tests. Call it before they get their files. */
void alternate_pair(struct side sides[2], const struct alternation *alternation);

/* Measures every copy count and closes both run files' streams. True if all went well. */
bool alternate_run(struct side sides[2], const struct alternation *alternation);

#endif
