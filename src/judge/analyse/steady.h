/* The rate with the disturbance that the probes saw taken out. See docs/steady-rate.md. */
#ifndef KINDEX_JUDGE_ANALYSE_STEADY_H
#define KINDEX_JUDGE_ANALYSE_STEADY_H

#include "model/run/run.h"
#include "stats/interval.h"

/* Slices whose probes are this close to the best count as quiet. */
#define QUIET_TOLERANCE 0.02

enum steady_lack { STEADY_KNOWN, STEADY_UNPROBED, STEADY_TOO_SHORT, STEADY_TOO_DISTURBED };

struct steady {
	enum steady_lack lack;
	double rate; /* NAN if it is lacking, as are the next three */
	double low;
	double high;
	struct variance variance; /* of its logarithm */
	double quiet_share;
	double stall_share;
	double best_contention; /* the wide probe's time over the narrow one's */
	double best_narrow_ns;
};

struct steady steady_of(const struct series *series);

/* False if the series was too short to have a best. */
bool slice_is_disturbed(const struct probed_slice *slice, const struct steady *best);

#endif
