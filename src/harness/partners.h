/* Further processes of a copy, or threads under --threads, and what it exchanges with them. */
#ifndef KINDEX_HARNESS_PARTNERS_H
#define KINDEX_HARNESS_PARTNERS_H

#include "loop.h"

/* Where a process reads from and writes to: two pipes, or one socket twice. */
struct ends {
	int input;
	int output;
};

/* The body runs until it is ended. It reaches this copy's state only through `context`. */
void partner_start(void *(*body)(void *), void *context);

/* Before many are started. Who preempts whom on one CPU is chaotic, and would move a count by 8%.
 */
void partners_take_turns(void);

/* A body that sends on every token that it gets by its `struct ends`, and a partner with that body.
 */
void *relay_tokens(void *context);
void partner_relay(struct ends ends);

/* Starts one that writes chunks, until it is ended. */
void partner_stream(int output);

/* A pipe to each of `size` processes in turn, the first of which is this one. */
struct ends ring_of(size_t size);

/* One loop sends a counter, reads it back and checks it. */
void pass_token(struct ends ends, uint64_t loops);

/* One loop reads a whole chunk. */
void read_stream(int input, uint64_t loops);

/* Ends them and waits, so that their CPU time counts. */
void partners_end(void);

/* Keeps this process, and those that it forks from now on, to one of the CPUs that it was allowed
 * at first: the one at `position`, counted round and round. A copy that is apart stays where it is.
 */
void pin_to(uint64_t position);

#endif
