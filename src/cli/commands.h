/* The commands of kindex. Each gives the exit status. */
#ifndef KINDEX_COMMANDS_H
#define KINDEX_COMMANDS_H

#include "cli/options.h"
#include "judge/compare/comparison.h"
#include "model/baseline/baseline.h"
#include "model/catalog.h"

/* What every command works from. */
struct job {
	const struct options *options;
	const char *command; /* ./Run or kindex */
	const char *command_line;

	const char *results;
	const char *programs;
	struct baseline_store store;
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

/* For a file beside the run file; an earlier one moves aside. */
FILE *open_report_file(const char *path);

/* Both find out whether everything that was printed got there. */
void flush_output(FILE *stream, const char *name);
void close_output(FILE *stream, const char *name);

/* On standard error, a line each. */
void complain_of(const struct notes *notes, const char *prefix);

/* inputs.c. Each of these ends the program with the error. */

/* That awk and bc work. */
void require_tools(void);
struct catalog open_catalog(const struct job *job);

/* `own_programs` is NULL, or a folder that wins over the job's. */
struct target open_target(const char *name, const char *own_programs, const struct job *job);

/* A run file that this program has just written. */
struct run *read_saved_run(const char *path);

/* A run file, a console log with one in it, or a text with one report. */
struct run *open_run(const char *path);

/* `word` is a run, a folder of run files, or a label under `results`. A run that the set has
 * already is not added again. */
void run_set_add(struct run_set *set, const char *word, const char *results);
void run_set_free(struct run_set *set);

/* A name in the store, or else a baseline file, an index.base, a run file or a text report. */
struct baseline *open_baseline(const struct baseline_store *store, const char *word);

/* On standard error: damaged rows, and printed figures that do not work out. */
void complain_of_import(const struct run *run);

struct comparison *make_comparison(const struct run_set sides[SIDES],
				   const struct judging *judging);

#endif
