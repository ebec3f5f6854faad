/* Another program that is the workload. One run of it is a sample. */
#ifndef KINDEX_HARNESS_WORKLOAD_H
#define KINDEX_HARNESS_WORKLOAD_H

#include "loop.h"

/* Before each run: an empty file for its output. */
void workload_prepare(void);

/* The two halves of a run. `prepare` is NULL, or runs in the child. `title` is for messages. */
pid_t workload_start(const char *const *words, void (*prepare)(void));
void workload_end(int wait_status, const char *title);

/* Both, with the wait between them. */
void workload_run(const char *const *words, const char *title);

enum figure_kind {
	FIGURE_AS_WORDED,
	FIGURE_PER_SECOND, /* though its line does not say so */
	FIGURE_ADDS_UP,    /* over all lines that match; otherwise only one may */
};

/* The number in the last run's output that an extended regular expression finds; see figure.h. A
 * rate is turned into the operations of `ns`. */
double workload_figure(const char *pattern, enum figure_kind kind, uint64_t ns, const char *title);

/* For the descriptor of a test PEER:NAME. */
#define PEER_PROGRAM .suite = "peer", .unit = "ops/s", .unsliced = true

/* Those that the agent gives such a test: the user's copy, NAME, and the number of copies. */
const char *peer_path(void);
const char *peer_test(void);
const char *peer_workers(void);

#endif
