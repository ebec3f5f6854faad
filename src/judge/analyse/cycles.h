/* The cost of one loop on a quiet CPU, and the stalls beside it. See docs/methods.md. */
#ifndef KINDEX_JUDGE_ANALYSE_CYCLES_H
#define KINDEX_JUDGE_ANALYSE_CYCLES_H

#include "model/run/run.h"
#include "stats/interval.h"

/* Probes that are this close to the best count as quiet. */
#define QUIET_TOLERANCE 0.02

enum cycles_lack { CYCLES_KNOWN, CYCLES_UNPROBED, CYCLES_TOO_SHORT, CYCLES_TOO_DISTURBED };

/* In multiplies, whose cycles are not known for every CPU. What is lacking is NAN. */
struct cycles {
	enum cycles_lack lack;
	double multiplies;
	struct variance variance; /* of its logarithm */
	double multiply_ns;       /* in the quiet chunks, which gives the clock */
	double stall_share;       /* that those chunks have in them */
};

struct cycles cycles_of(const struct section *section, const struct series *series);

/* The time that the test stood still, net of what the hypervisor took and of what its cycles have
 * in them. All is NAN if it was not probed, and the variance with one sample. */
struct stalls {
	double share;
	struct variance variance; /* of log(1 - share) */
	double stolen_share;
};

struct stalls stalls_of(const struct section *section, const struct series *series,
			const struct cycles *cycles);

/* Both from one sample alone, or NAN. The second may be negative. */
double sample_multiplies(const struct section *section, const struct series *series, size_t sample);
double sample_stall_share(const struct section *section, const struct series *series,
			  size_t sample);

bool is_quiet(double contention, double quiet_contention);

/* Of the slices that were probed throughout, or NAN. */
double quiet_share(const struct section *section, const struct series *series);

/* 1 where the cycles of a multiply are not known. */
double cycles_per_multiply(const struct run *run);

/* "cycles", or else "multiplies". */
const char *cycles_unit(const struct run *run);
const char *cycles_unit_for(double multiply_cycles);

#endif
