/* What the agent and a copy say to each other over the copy's standard input and output. Both
 * come from one build and run on one machine. The messages are plain structures so that a copy
 * needs no heap and no stdio, either of which would add to what `spawn` forks. */
#ifndef KINDEX_MODEL_LOOP_PROTOCOL_H
#define KINDEX_MODEL_LOOP_PROTOCOL_H

#include "base/cause.h"

#include <stdint.h>

/* Change the number with the structures, so that a program from another build refuses to serve. */
#define SERVE_OPTION "--serve=9"

#define FIXED_PATH "/usr/bin:/bin"
#define FIXED_ENVIRONMENT ("PATH=" FIXED_PATH), "LC_ALL=C"

/* UnixBench's, for the suite `shell`. */
#define SHELL_LOCALE "en_US.utf8"
#define SHELL_ENVIRONMENT ("PATH=" FIXED_PATH), ("LANG=" SHELL_LOCALE)

/* Moments on the monotonic clock. Copies work from start to stop, and count from open to close. */
struct window {
	uint64_t start;
	uint64_t open;
	uint64_t close;
	uint64_t stop;
};

enum { PROBE_MULTIPLIES = 3000 }; /* in the narrow one; run files depend on it */

struct probe {
	double wide_ns;
	double narrow_ns;
};

/* A short stretch of a slice, with probes at its ends and perhaps within. */
struct chunk {
	uint64_t loops;
	uint64_t ns;
	uint64_t stall_ns;
	float narrow_ns;  /* the probes' mean, without the cost of the clock */
	float contention; /* the worst of their wide times over their narrow ones */
};

enum { MOST_CHUNKS = 8 };

struct tally {
	double loops;
	uint64_t ns;
	uint64_t lead_in_loops; /* of a counted slice */
	uint32_t worked;        /* some batch began or ended inside the window */
	uint32_t suspended;
	struct probe mean;
	/* The rest only for a slice that was probed throughout. */
	double contention; /* the mean; 0 if the clock is too coarse to time a probe */
	uint64_t stall_ns;
	int32_t first_cpu;                /* or -1, as is the next */
	int32_t cpu;                      /* where it ended */
	struct chunk chunks[MOST_CHUNKS]; /* the calmest of each part of it, or zeros */
};

struct usage {
	uint64_t loops; /* timed or not */
	uint64_t user_ns;
	uint64_t system_ns;
};

struct description {
	double scale;
	uint32_t unsliced;
	uint32_t one_process;
	uint32_t wakes_other_cpu;
	uint32_t takes_threads;
	uint32_t version;
	uint32_t slice_ms;
	uint32_t counted_loops;
	uint32_t counted_margin_permille;
	char label[64];
	char unit[16];
	char summary[152];
};

/* After set-up. */
struct readiness {
	uint32_t is_probed; /* its plain slices are, throughout */
	uint32_t is_unsliced;
	uint32_t has_latencies;
};

enum { PAGE_BUCKETS = 112 };

/* A part of the histogram of a sample. */
struct histogram_page {
	uint64_t max_ns;
	uint32_t counts[PAGE_BUCKETS];
};

enum request_kind {
	REQUEST_DESCRIBE,
	REQUEST_SET_UP,
	REQUEST_SLICE_ALONE,
	REQUEST_SLICE_PINNED,
	REQUEST_SLICE_SHARED,
	REQUEST_SLICE_COUNTED,
	REQUEST_SLICE_COUNTED_ONCE, /* with no lead-in */
	REQUEST_SLICE_IN_TURNS,
	REQUEST_LATENCIES, /* from the bucket `loops` on */
	REQUEST_FINISH
};

enum { CPU_OF_COPY = -2 }; /* for set-up: each copy is pinned to the CPU of its number */

struct request {
	uint32_t kind;
	uint32_t copy;
	int32_t cpu; /* where a probed slice is to start, or where set-up pins the copy; or -1 */
	struct window window;
	uint64_t loops;  /* of a counted slice, which has no window */
	uint32_t copies; /* that take turns, for so many rounds of that many loops */
	uint32_t rounds;
};

/* After the last two comes a cause. */
enum reply_status { REPLY_DONE, REPLY_FAILED, REPLY_SKIPPED };

struct reply {
	uint32_t status;
	uint32_t copy;
	union {
		struct tally tally;
		struct usage usage;
		struct description description;
		struct readiness readiness;
		struct histogram_page page;
		char cause[CAUSE_BYTES];
	};
};

_Static_assert(sizeof(struct reply) <= 512, "copies share one pipe, so a reply must be atomic");

/* In a guest: the number of turns that the copies have had in this slice. */
#define TURNS_FILE "/turns"

/* In a copy's environment. */
#define COPY_VARIABLE "KINDEX_COPY"
#define COPIES_VARIABLE "KINDEX_COPIES"
#define THREADS_VARIABLE "KINDEX_THREADS"     /* this process holds all the copies */
#define APART_VARIABLE "KINDEX_APART"         /* each copy is pinned to the CPU of its number */
#define GROUP_VARIABLE "KINDEX_GROUP"         /* a name that only the copies of one sample share */
#define UNIXBENCH_VARIABLE "KINDEX_UNIXBENCH" /* the folder of its programs */
#define POINT_VARIABLE "KINDEX_POINT"
#define WINDOW_VARIABLE "KINDEX_WINDOW" /* asks a bare program when its loops ran */
#define COMMAND_VARIABLE "KINDEX_WORKLOAD"
#define PREPARE_VARIABLE "KINDEX_PREPARE"
#define OPS_VARIABLE "KINDEX_OPS"
#define PEER_VARIABLE "KINDEX_PEER" /* the path of the user's copy */

#endif
