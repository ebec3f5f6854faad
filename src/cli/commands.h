/* The commands of kindex. Each gives the exit status. */
#ifndef KINDEX_COMMANDS_H
#define KINDEX_COMMANDS_H

#include "cli/options.h"
#include "judge/compare/comparison.h"
#include "model/baseline/shelf.h"

/* What every command works from. */
struct job {
	const struct options *options;
	const char *command; /* ./Run or kindex */
	const char *command_line;
	const char *root; /* holds baselines/ and the awk programs under src/ */
	const char *results;
	const char *programs;
	struct shelf shelf;
	const struct baseline *baseline; /* that of --baseline, or the default */
};

int command_measure(const struct job *job);
int command_report(const struct job *job);
int command_baseline(const struct job *job);
int command_list(const struct job *job);
int command_compare(const struct job *job);
int command_ab(const struct job *job);
int command_bisect(const struct job *job);
int command_fleet(const struct job *job);
int command_profile(const struct job *job);
int command_import(const struct job *job);
int command_history(const struct job *job);

/* To `git bisect run`, any lower status is a verdict on the commit. */
enum { EXIT_ABORT_BISECTION = 128 };

/* The stages from a run to a finished report. Without --baseline, one that `leader` carries wins.
 */
struct report *make_report(const struct run *run, const struct run *leader, const struct job *job);

/* On standard output, in the format asked for. */
void print_reports(struct report *const *reports, size_t count, const struct job *job);

struct judging judging_for(const struct job *job);

/* False, after saying why, if the sides have nothing in common. */
bool show_comparison(const struct comparison *comparison, const struct job *job);

/* Compares, prints, and gives the exit status. */
int print_comparison(const struct run_set sides[SIDES], const struct job *job);

struct output standard_output(const struct job *job);

#endif
