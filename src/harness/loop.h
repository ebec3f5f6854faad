/* All that a test needs to know. A loop parses no option, reads no clock and prints nothing. */
#ifndef KINDEX_LOOP_H
#define KINDEX_LOOP_H

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>
#include <unistd.h>

typedef void loop_body(uint64_t loops);

/* Another body, picked by a word after SECONDS when the program runs alone. */
struct loop_variant {
	const char *name;
	loop_body *run;
};

/* A test's descriptor. The build reads it too, for the catalog, the importer and the manual, so the
 * fields down to `sample_ms` are literals. */
struct loop {
	const char *name; /* that of its file */
	const char *suite;
	const char *label;   /* in reports; the importer knows a test by it, so it never changes */
	const char *unit;    /* ns, us, ms or s for the time of one loop; any other is per second */
	const char *summary; /* what one loop does */
	const char *points;  /* optional: a test NAME.WORD for each word, given in KINDEX_POINT */
	const char *tools;   /* optional: the system's programs that it runs, for a guest to have */
	const char *options; /* optional: those of Linux that it needs, without CONFIG_ */
	bool uses_files;     /* in the scratch folder, whose file system reports then name */
	uint32_t samples;    /* optional, as is the next: 10 of 500 ms */
	uint32_t sample_ms;
	double scale;      /* optional: how much of a unit per second one loop does */
	uint32_t version;  /* raise it with any change to what one loop does */
	uint32_t slice_ms; /* at one copy */
	uint32_t batch_us; /* optional: for a body whose every call has a cost of its own */
	bool unsliced;     /* one process that fills caches or memory, so each sample runs whole */
	bool one_process;  /* probes see all its work, so its cycles need no pinned copy */
	bool wakes_other_cpu; /* again and again, which is slow at first, so its slices are long */
	bool may_be_lacking;  /* a call that is refused in set-up or in a trial loop skips the test
			       */
	/* For --count: loops in a sample, some ten million instructions' worth, and the
	 * margin, five times the most by which counts should differ from boot to boot. With the
	 * plugin for QEMU, half of it holds. */
	uint32_t counted_loops;
	uint32_t counted_margin_permille;
	void (*set_up)(void);
	loop_body *run;
	void (*rest)(void);      /* optional: stops its helpers' work until the next run */
	void (*tear_down)(void); /* waits for helpers, so that their CPU time counts */
	const struct loop_variant *variants; /* ends with an empty entry */
	void (*serve_threads)(void);         /* see THREAD_SAFE */
	double (*work_done)(
		uint64_t ns);        /* optional: the loops that another program counted, or 0 */
	struct latencies *latencies; /* see LATENCY_TEST */
};

extern const struct loop LOOP;

/* In a descriptor: the test takes --threads, and keeps each copy's state in _Thread_local objects.
 * The copies are set up one after another. */
#define THREAD_SAFE .serve_threads = loop_serve_threads
void loop_serve_threads(void);
bool loop_in_threads(void);

/* Starts a thread that nobody joins. */
void loop_start_thread(void *(*body)(void *), void *context);

/* The workload version of a test from outside the tree, and otherwise 0. */
extern const uint32_t LOOP_SOURCE_HASH;
#if defined(KINDEX_SOURCE_HASH)
const uint32_t LOOP_SOURCE_HASH = KINDEX_SOURCE_HASH;
#endif

/* The environment for any program that a loop runs. Its size moves the stack, and so timings. */
extern const char *const LOOP_ENVIRONMENT[];

/* Each of these fails the test. */
_Noreturn void loop_fail(const char *cause);
_Noreturn void loop_fail_call(const char *call, int error);
_Noreturn void loop_fail_exit(const char *who, int wait_status);

/* Each of these ends the test as one that this machine cannot run. For set-up only. */
_Noreturn void loop_skip(const char *reason);
_Noreturn void loop_skip_call(const char *call, int error);

/* For a call in set-up that some kernels lack or forbid. */
int must_or_skip(long result, const char *call);

/* This copy's number, from 0, and how many there are. The suite `index` is not told. */
uint64_t loop_copy(void);
uint64_t loop_copies(void);

/* Whether the copy is counted, and was pinned to the CPU of its number. Likewise not told. */
bool loop_is_apart(void);

/* The folder that holds the test programs. */
const char *loop_folder(void);

/* Waits for a child, which must exit with status 0. */
void must_reap(pid_t child, const char *who);

/* A failing call is fast, and would read as a speed-up. */
static inline int must(long result, const char *call)
{
	if (result < 0)
		loop_fail_call(call, errno);
	return (int)result;
}

static inline void must_move(ssize_t moved, size_t size, const char *call)
{
	if (moved != (ssize_t)size)
		loop_fail_call(call, moved < 0 ? errno : moved == 0 ? EPIPE : EMSGSIZE);
}

#endif
