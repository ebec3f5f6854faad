/* The copies of one test during one sample: their processes, and the watchdog over them. */
#ifndef KINDEX_GROUP_H
#define KINDEX_GROUP_H

#include "base/words.h"
#include "model/loop_protocol.h"
#include "model/record/record.h"

#include <stdbool.h>
#include <sys/types.h>

/* launch.c. How the copies of a test are started. */
struct launch {
	char *test;
	char *program;

	uint64_t copies;
	uint64_t timeout_ns;
	bool is_pinned;    /* a second copy of the test, on one CPU, for its cycles */
	bool beyond_index; /* the index's own copies get nothing that would move their stack */
	uint64_t workers;  /* that the copies stand for; a peer's one copy starts them all */
	char *command;     /* this and the next three are the user's, or NULL */
	char *operations;
	char *peer;
	char *prepare;
	char *unixbench; /* the folder of its programs, or NULL */
	char *name;      /* of this group alone */
	bool in_threads;
	bool is_apart; /* each copy is pinned to a CPU of its own */
};

/* From a `describe` or `start` request. */
struct launch launch_from(const char *folder, struct record *request, uint64_t copies);
void launch_free(struct launch *launch);

/* Whether it runs a program of the user's, in the user's environment. */
bool launch_is_users(const struct launch *launch);

/* Whether a slice is one run of another program. */
bool launch_runs_whole(const struct launch *launch);

struct words launch_environment(const struct launch *launch, uint64_t copy);

struct copy {
	pid_t process; /* 0 once it has been waited for, and for threads after the first */
	pid_t partner; /* its second process, if that is watched */
	int requests;
	bool worked;
	struct reply reply;
};

struct group {
	struct launch launch;
	struct copy *copies;
	size_t copy_count;
	int replies;
	char failure[CAUSE_BYTES]; /* empty while all is well */
	bool skipped;              /* the failure is why this machine cannot run the test */
	bool is_unsliced;          /* a second copy would need as much memory again */
	bool has_latencies;
	bool is_probed; /* its slices give cycles */
	struct group *next;
};

/* Takes over the launch, and starts the processes. Trouble shows as the failure of the first
 * exchange. */
struct group *group_start(struct launch launch);

/* Ends the group, and gives a new one like it. */
struct group *group_restart(struct group *group);

/* NULL if this test has no such group. */
struct group *group_find(const char *test, bool pinned);

/* Gives every copy the request and waits for every reply. False, with `failure` set, if a copy
 * fails, dies, or is silent for the timeout after the request's window has ended. */
bool group_exchange(struct group *group, struct request request);

/* Makes the next exchange fail. */
void group_fail(struct group *group, const char *cause);

/* Kills the copies and all that they started, and frees the group. Its pinned one ends with it. */
void group_end(struct group *group);

/* For atexit: leaves no process behind. */
void group_end_all(void);

#endif
