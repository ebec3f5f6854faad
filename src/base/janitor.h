/* What would outlive a process that is killed is made by a janitor: a process in a session of its
 * own, which removes it when its input ends. That program is loops/misc/janitor.image.c. */
#ifndef KINDEX_BASE_JANITOR_H
#define KINDEX_BASE_JANITOR_H

#include "base/cause.h"

#include <stdbool.h>

#define JANITOR_PROGRAM "janitor-image"

enum janitor_duty {
	JANITOR_FRESH_FOLDER,
	JANITOR_NAMED_FOLDER,
	JANITOR_QUEUE,
	JANITOR_SEMAPHORE,
	JANITOR_SEGMENT_KEY
};

/* It goes to the janitor, and comes back filled in. */
struct janitor_order {
	enum janitor_duty duty;
	int error;
	int id;          /* of a System V object, or the key under which segments may be made */
	char path[4000]; /* that of a fresh folder ends in XXXXXX */
};

struct janitor {
	int orders;
	int answers;
};

/* False, with `cause` set, if it cannot start. Otherwise see the order's `error`. */
bool janitor_hire(struct janitor *janitor, const char *programs, struct janitor_order *order,
		  char cause[CAUSE_BYTES]);

/* Waits until it has tidied up. */
void janitor_dismiss(struct janitor *janitor);

#endif
