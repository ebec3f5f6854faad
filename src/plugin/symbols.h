/* A kernel's functions, and what some of them do. */
#ifndef KINDEX_PLUGIN_SYMBOLS_H
#define KINDEX_PLUGIN_SYMBOLS_H

#include "model/metric.h"
#include "model/symbol_table.h"

enum role {
	ROLE_PLAIN,
	ROLE_BULK,      /* it copies or clears, by a method that the CPU's flags chose */
	ROLE_STAND_IN,  /* for one instruction that the CPU lacks; the call to it counts as that */
	ROLE_PASSAGE,   /* a thunk, or code with no name: what it jumps to is its caller's */
	ROLE_INTERRUPT, /* what it interrupts did not call it */
	ROLE_FIRST,     /* a new task begins here */
	ROLE_SWITCH,    /* from one task's stack to another's */
	ROLE_USER,
	/* The rest are called as a plain function is. */
	ROLE_LOCKING,     /* it takes a lock for itself alone */
	ROLE_AROUND_LOCK, /* any other routine of a lock */
	ROLE_IPI_SENDER,
	ROLE_RCU,        /* what it calls by a pointer is a callback */
	ROLE_BACKGROUND, /* a kernel thread, work that a tick leaves to a task, or a wait for a disk
			  */
};

/* There is one for each name, and it lasts. */
struct function {
	const char *name;
	enum role role;
	enum metric event; /* that each call of it is, or NO_METRIC */
	struct function *next;
};

/* Also gives the address at which the function, or this part of it, begins. Code that has no
 * symbol is named after `unnamed`. */
const struct function *function_at(const struct symbols *symbols, uint64_t address,
				   uint64_t unnamed, uint64_t *start);

#endif
