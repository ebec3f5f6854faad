/* Turns what the hosts of a fleet print into a run file for each. */
#ifndef KINDEX_GATHERING_H
#define KINDEX_GATHERING_H

#include "cli/commands.h"
#include "measure/fleet/clush.h"

/* Runs the plan, and gives each host its file, run, report and failure. */
void gather_runs(struct fleet *fleet, struct clush_plan plan, const struct job *job);

#endif
