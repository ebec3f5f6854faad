/* Sees to it that nothing which a command starts outlives this program, even after SIGKILL. Two
 * processes stand between us and the command. The upper one is our child: it ends as the command
 * did, and a SIGTERM to it ends the command. The lower one inherits the command's orphans. Outside
 * Linux it reaches only the command and a process group that the command leads. */
#ifndef KINDEX_BASE_KEEPER_H
#define KINDEX_BASE_KEEPER_H

#include "base/child.h"

/* What becomes of the processes that a command leaves running when it ends. */
enum leftovers {
	LEFTOVERS_END,
	LEFTOVERS_STAY, /* such as a daemon that it was to start; but not if we are killed */
};

/* Call it just before the plan is started. */
void give_keeper(struct child_plan *plan, enum leftovers leftovers);

/* Ends and reaps all children, and those that they leave to us: SIGTERM first, and then SIGKILL.
 * `status` gets the wait status of `known`, which may be 0. */
void end_descendants(pid_t known, int *status);

#endif
