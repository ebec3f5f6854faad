/* The copies of one test during one sample: their processes, and the watchdog over them. */
#ifndef KINDEX_GROUP_H
#define KINDEX_GROUP_H

#include "harness/protocol.h"

#include <stdbool.h>
#include <sys/types.h>

struct copy {
	pid_t process; /* 0 once it has been waited for */
	int orders;
	bool worked;
	struct reply reply;
};

struct group {
	char *test;
	uint64_t timeout_ns;
	struct copy *copies;
	size_t copy_count;
	int replies;
	char failure[CAUSE_BYTES]; /* empty while all is well */
	struct group *next;
};

/* Starts the processes. Trouble shows as the failure of the first exchange. */
struct group *group_start(const char *folder, const char *test, uint64_t copies,
			  uint64_t timeout_ns);

/* NULL if this test has no group. */
struct group *group_find(const char *test);

/* Gives every copy the order and waits for every reply. False, with `failure` set, if a copy
 * fails, dies, or is silent for the timeout after the order's window has ended. */
bool group_exchange(struct group *group, struct order order);

/* Makes the next exchange fail. */
void group_fail(struct group *group, const char *cause);

/* Kills the copies and all that they started, and frees the group. */
void group_end(struct group *group);

/* For atexit: leaves no process behind. */
void group_end_all(void);

#endif
