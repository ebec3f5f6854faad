/* Measures two targets against each other, for `ab` and `bisect`. A bout gives one run of each
 * side; with a guest, there is one bout for each boot. */
#ifndef KINDEX_DUEL_H
#define KINDEX_DUEL_H

#include "cli/commands.h"
#include "measure/schedule/schedule.h"

struct duel {
	const struct job *job;
	struct settings settings;
	struct target targets[SIDES];
	char *labels[SIDES];
	struct alternation alternation;
	bool has_guest;
	uint64_t bouts; /* in one duel_measure */
	struct run_set runs[SIDES];
	bool troubled;        /* something went wrong, and has been said */
	bool at_fault[SIDES]; /* it was that side's target or one of its tests */
	bool file_failed;
	bool cannot_be_judged; /* the last bout did not leave two runs */
};

/* Checks the command line, and starts nothing. Bad usage ends the program. */
struct duel *duel_prepare(const struct job *job);

/* Adds its bouts to the runs, and saves them. It stops at the first that is troubled. */
void duel_measure(struct duel *duel);

void duel_free(struct duel *duel);

#endif
