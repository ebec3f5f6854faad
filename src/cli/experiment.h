/* An A/B experiment: two targets measured against each other, for `ab` and `bisect`. It gives a
 * pair of runs, or with a guest one pair for each boot. */
#ifndef KINDEX_CLI_EXPERIMENT_H
#define KINDEX_CLI_EXPERIMENT_H

#include "cli/command.h"
#include "measure/schedule/schedule.h"

extern const struct option MAX_TIME_OPTION, BOOTS_OPTION, PROGRAMS_OPTIONS[SIDES];

#define EXPERIMENT_OPTIONS                                                                         \
	MEASURING_OPTIONS, &OUTPUT_OPTION, WORKLOAD_OPTIONS, &WITH_OPTION, &MAX_TIME_OPTION,       \
		&PROGRAMS_OPTIONS[OLD], &PROGRAMS_OPTIONS[NEW], GUEST_OPTIONS, &BOOTS_OPTION,      \
		JUDGING_OPTIONS, REPORTING_OPTIONS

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
	uint64_t pairs_of_runs; /* in one experiment_measure */
	struct run_set runs[SIDES];
	bool troubled;        /* something went wrong, and has been said */
	bool at_fault[SIDES]; /* it was that side's target or one of its tests */
	bool file_failed;
	bool cannot_be_judged; /* the last pair lacks a run */
};

/* Checks the command line, and starts nothing. Bad usage ends the program. */
struct experiment *experiment_prepare(const struct job *job);

/* Adds its pairs_of_runs to the runs, and saves them. It stops at the first that is troubled. */
void experiment_measure(struct experiment *experiment);

void experiment_free(struct experiment *experiment);

#endif
