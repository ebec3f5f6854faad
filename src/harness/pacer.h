/* Runs a loop in batches between readings of the clock. */
#ifndef KINDEX_PACER_H
#define KINDEX_PACER_H

#include "harness/loop.h"
#include "model/loop_protocol.h"

struct pacer {
	loop_body *run;
	uint64_t batch_ns; /* aimed at */
	uint64_t batch_loops;
	uint64_t loop_ns; /* in the last batch */
	uint64_t now;
	uint64_t loops_made;
};

struct pacer pacer_for(loop_body *run, uint32_t batch_us);

/* One copy: the window moves to that copy's loop boundaries, so the count is whole and exact. */
struct tally pacer_run_alone(struct pacer *pacer, uint64_t lead_in_ns, uint64_t length_ns);

/* Sleeps until `start`, and times this many loops in one batch. The lead-in has at least a tenth
 * as many. */
struct tally pacer_run_fixed(struct pacer *pacer, uint64_t start, uint64_t lead_in_ns,
			     uint64_t loops);

/* As pacer_run_alone, with an untimed probe about every millisecond. */
struct tally pacer_run_probed(struct pacer *pacer, uint64_t lead_in_ns, uint64_t length_ns);

/* Several copies: the window is the same for all, and a batch that straddles an edge counts by
 * the share of its time that lies inside. */
struct tally pacer_run_shared(struct pacer *pacer, const struct window *window);

#endif
