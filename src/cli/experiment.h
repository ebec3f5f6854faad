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

/* What a row means for measuring. Each overrules those before it. */
enum standing { STANDING_SETTLED, STANDING_OPEN, STANDING_SETTLES_ALL };

struct experiment {
	const struct job *job;
	struct settings settings;
	struct guest_options guest;
	struct target targets[SIDES];
	char *label; /* or NULL */
	char *labels[SIDES];
	struct alternation alternation;
	struct compare_options options;
	enum standing (*standing_of)(const struct change *change, const struct job *job);
	bool has_guest;
	bool resumes;        /* from the boots that its label has already */
	uint64_t most_pairs; /* of runs */
	uint64_t first_look; /* the pairs at which it may first stop; 0 if it makes them all */
	uint64_t first_seed;
	struct words stray_tests; /* of a count, which alone get a second pair of boots */
	struct run_set runs[SIDES];
	bool troubled;        /* something went wrong, and has been said */
	bool at_fault[SIDES]; /* it was that side's target or one of its tests */
	bool file_failed;
};

static inline bool has_folders(const struct experiment *experiment)
{
	return option_given(experiment->job->arguments, &OUTPUT_OPTION) == NULL;
}

/* Checks the command line, and starts nothing. Bad usage ends the program. */
struct experiment *experiment_prepare(const struct job *job);

/* Measures until the stopping rule is met or there is trouble, and saves the runs. */
void experiment_measure(struct experiment *experiment);

void experiment_free(struct experiment *experiment);

/* stopping.c. The stopping rule is the comparison that will be printed, made of the runs so far. */

/* The `judge` of an alternation whose context is the experiment. */
bool judge_samples_so_far(void *context, const struct side sides[SIDES], size_t later_sections,
			  bool *is_open);
bool has_enough_runs(const struct experiment *experiment);

/* reboots.c: what is particular to sides that take turns by rebooting one machine. */

enum { FEWEST_REBOOTS = 3, MOST_REBOOTS = 8 };

/* Adds the boots that the label has already to the runs. */
void reboots_begin(struct experiment *experiment);

/* Says so, and gives the side that boots next. */
int reboots_next_side(const struct experiment *experiment);

/* After the last boot. */
void reboots_conclude(struct experiment *experiment);

/* Brings the machine back to A's kernel, if it was rebooted. False, after saying where it is, if
 * that fails. That is to be the last line, so call it after the result is printed. */
bool reboots_end(void);

#endif
