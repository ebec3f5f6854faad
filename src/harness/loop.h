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

/* The test's suite is the folder that its file is in. */
struct loop {
	const char *name;
	const char *label;
	const char *unit;
	const char *summary;
	uint32_t version;  /* raise it with any change to what one loop does */
	uint32_t slice_ms; /* at one copy */
	uint32_t batch_us; /* optional: for a body whose every call has a cost of its own */
	bool one_process;  /* all its work is on its own CPU, which probes can therefore see */
	/* For --count: loops in a sample, some tens of millions of instructions' worth, and the
	 * margin, five times the most by which counts should differ from boot to boot. */
	uint32_t counted_loops;
	uint32_t counted_margin_permille;
	void (*set_up)(void);
	loop_body *run;
	void (*tear_down)(void);             /* waits for helpers, so that their CPU time counts */
	const struct loop_variant *variants; /* ends with an empty entry */
};

extern const struct loop LOOP;

/* The environment for any program that a loop runs. Its size moves the stack, and so timings. */
extern const char *const LOOP_ENVIRONMENT[];

/* Each of these fails the test. */
_Noreturn void loop_fail(const char *cause);
_Noreturn void loop_fail_call(const char *call, int error);
_Noreturn void loop_fail_exit(const char *who, int wait_status);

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
