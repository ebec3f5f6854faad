/* The harness's own parts, which a test does not see. */
#ifndef KINDEX_HARNESS_HARNESS_H
#define KINDEX_HARNESS_HARNESS_H

#include "base/histogram.h"
#include "harness/loop.h"
#include "model/loop_protocol.h"

#include <stdbool.h>

/* Runs a loop in batches between readings of the clock. */
struct pacer {
	loop_body *run;
	uint64_t batch_ns; /* aimed at */
	uint64_t batch_loops;
	uint64_t loop_ns; /* in the last batch */
	uint64_t now;
	uint64_t loops_made;
	double clock_ns;  /* what one reading costs */
	double usual_ns;  /* of one loop, in probed slices */
	double probes_ns; /* CPU time that is ours, and not the test's */
};

struct pacer pacer_for(loop_body *run, uint32_t batch_us);

/* With batches of about that length, or longer if the clock is slow. */
struct pacer pacer_with_batches(loop_body *run, uint64_t batch_ns);

/* One batch, shortened to end soon after `edge`, which lies ahead. Gives its loops. */
uint64_t pacer_run_batch(struct pacer *pacer, uint64_t edge);

/* One copy: the window moves to that copy's loop boundaries, so the count is whole and exact. */
struct tally pacer_run_alone(struct pacer *pacer, uint64_t lead_in_ns, uint64_t length_ns);

/* counted.c. A fixed number of loops, between marks for the emulator's plugin. */
struct tally pacer_run_counted(struct pacer *pacer, const struct request *request);

/* chunks.c. A pacer with batches short enough to tell a stall from the loops around it. */
struct pacer pacer_for_probing(loop_body *run, uint32_t batch_us);

/* As pacer_run_alone, with untimed probes throughout. */
struct tally pacer_run_probed(struct pacer *pacer, uint64_t lead_in_ns, uint64_t length_ns);

/* Several copies: the window is the same for all, and a batch that straddles an edge counts by
 * the share of its time that lies inside. */
struct tally pacer_run_shared(struct pacer *pacer, const struct window *window);

/* Two short loops that never enter the kernel, timed to tell how disturbed this CPU is. */
struct probe probe_cpu(struct pacer *pacer);

/* latency.c, which only its tests link. */
struct latencies {
	_Atomic uint64_t opens_ns; /* events before it are those of a lead-in */
	void (*fill_page)(struct histogram_page *page, uint64_t first_bucket);
};

/* Be one copy of the test: carry out the agent's requests until they end. `sharers` is the number
 * of copies in this process. */
void serve_agent(int requests, void (*set_up)(void), uint64_t sharers);

/* setting_up.c. The number of a copy that is a thread. */
extern _Thread_local uint64_t thread_number;

/* The test's own set-up, and its trial loop if it asks for one. */
void set_up_test(void);

/* Whether a call that failed so lacks only what the user can give it. */
bool is_shortage(int error);

/* A test from outside the tree need not state these. */
const char *test_name(void);
const char *test_summary(void);
uint32_t test_version(void);

/* When serving, failures go to the agent instead of standard error. */
void support_begin(const char *invoked_as, bool serving);

#endif
