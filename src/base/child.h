/* Starting another program with no shell in between. */
#ifndef KINDEX_CHILD_H
#define KINDEX_CHILD_H

#include "base/base.h"
#include "base/cause.h"

#include <stdbool.h>
#include <sys/types.h>

enum { NO_INPUT = -1, MOST_INHERITED = 7 };

struct child_plan {
	const char *const *words;       /* the first is looked up in PATH unless it has a slash */
	const char *const *environment; /* NULL keeps ours */
	int input;                      /* or NO_INPUT */
	int output;
	void (*prepare)(void);         /* optional; runs in the child before exec */
	const char *folder;            /* that it starts in, or NULL for ours */
	int errors;                    /* its standard error, or 0 to keep ours */
	int inherited[MOST_INHERITED]; /* more descriptors that it keeps, or zeros */
};

/* Returns once the program runs, or -1 with errno and `cause` set. */
pid_t child_start(const struct child_plan *plan, char cause[CAUSE_BYTES]);

/* Runs a program to its end. Gives a temporary file with its standard output, to be read from the
 * start. Otherwise it gives -1, with errno and `cause` set if it could not start. */
int child_capture(struct child_plan plan, int *status, char cause[CAUSE_BYTES],
		  struct error *error);

/* For `prepare`. One signal then reaches all that the child starts, and Ctrl-C reaches only us. */
void lead_own_group(void);
void lead_own_group_and_die_with_parent(void);

/* For kill: the group that the process leads, or else the process alone. */
pid_t with_own_group(pid_t process);

/* Gives the wait status. */
int child_wait(pid_t child);

/* The same, but after an interruption it sends SIGTERM to the child, and to any group that it
 * leads. */
int child_wait_or_end(pid_t child);

#endif
