/* An A/B experiment: two targets measured against each other, for `ab` and `bisect`. It gives a
 * pair of runs, or one pair for each boot of a guest or a rebooted machine. */
#ifndef KINDEX_CLI_EXPERIMENT_H
#define KINDEX_CLI_EXPERIMENT_H

#include "cli/command.h"
#include "measure/schedule/schedule.h"

extern const struct option MAX_TIME_OPTION, BOOTS_OPTION, PROGRAMS_OPTIONS[SIDES];

#define EXPERIMENT_OPTIONS                                                                         \
	MEASURING_OPTIONS, &OUTPUT_OPTION, WORKLOAD_OPTIONS, &WITH_OPTION, &MAX_TIME_OPTION,       \
		&PROGRAMS_OPTIONS[OLD], &PROGRAMS_OPTIONS[NEW], GUEST_OPTIONS, &BOOTS_OPTION,      \
		&SETTLE_OPTION, &SAME_KERNEL_OPTION, JUDGING_OPTIONS, REPORTING_OPTIONS

/* What a row means for measuring. */
enum standing { STANDING_OPEN, STANDING_SETTLED, STANDING_SETTLES_ALL };

struct experiment {
	const struct job *job;
	struct settings settings;
	struct guest_options guest;
	struct target targets[SIDES];
	char *labels[SIDES];
	struct alternation alternation;
	struct compare_options options;
	enum standing (*standing_of)(const struct change *change, const struct job *job);
	bool has_guest;
	bool resumes;           /* from the boots that its label has already */
	uint64_t pairs_of_runs; /* in one experiment_measure */
	struct run_set runs[SIDES];
	bool troubled;        /* something went wrong, and has been said */
	bool at_fault[SIDES]; /* it was that side's target or one of its tests */
	bool file_failed;
	bool cannot_be_judged; /* the last pair lacks a run */
};

/* Checks the command line, and starts nothing. Bad usage ends the program. */
struct experiment *experiment_prepare(const struct job *job);

void experiment_label(struct experiment *experiment, const char *label);

/* For the name of a run file, on the heap. */
char *side_suffix(int side, uint64_t boot);

/* Adds its pairs_of_runs to the runs, and saves them. It stops at the first that is troubled. */
void experiment_measure(struct experiment *experiment);

void experiment_free(struct experiment *experiment);

/* reboots.c: what experiment_measure does for sides that take turns by rebooting one machine. */

enum { FEWEST_REBOOTS = 3, MOST_REBOOTS = 8 };

void reboots_measure(struct experiment *experiment);

/* Brings the machine back to A's kernel, if it was rebooted. False, after saying where it is, if
 * that fails. That is to be the last line, so call it after the result is printed. */
bool reboots_end(void);

/* Adds a label's finished boots of this experiment to its runs, and sets aside what is unfinished.
 */
void reboots_recall(struct experiment *experiment);

#define STOPPED_NAME "boots" /* of the failure that an unfinished experiment leaves */

#endif
