/* Starting another program with no shell in between. */
#ifndef KINDEX_CHILD_H
#define KINDEX_CHILD_H

#include "base/cause.h"

#include <stdbool.h>
#include <sys/types.h>

struct child_plan {
	const char *const *words;       /* the first is looked up in PATH unless it has a slash */
	const char *const *environment; /* NULL keeps ours */
	int input;
	int output;
	void (*prepare)(void); /* optional; runs in the child before exec */
};

/* Returns once the program runs, or -1 with errno and `cause` set. */
pid_t child_start(const struct child_plan *plan, char cause[CAUSE_BYTES]);

/* Gives the wait status. */
int child_wait(pid_t child);

#endif
