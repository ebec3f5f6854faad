/* What the commands of kindex share. */
#ifndef KINDEX_CLI_COMMAND_H
#define KINDEX_CLI_COMMAND_H

#include "cli/options.h"
#include "measure/schedule/schedule.h"
#include "model/destination.h"

#define COMMAND(name) extern const struct command name;
#include "cli/commands.def"
#undef COMMAND

/* It ends with NULL. */
extern const struct command *const COMMANDS[];

/* What every command works from. */
struct job {
	const struct arguments *arguments;
	struct settings settings;
	const struct format *format;
	const char *command; /* ./Run or kindex */
	const char *invoked_as;
	const char *command_line;
	const char *results; /* folders */
	const char *programs;
	struct baseline_store store;
	const struct baseline *baseline;       /* that of --baseline, or the default */
	const struct baseline *given_baseline; /* that of --baseline, or NULL */
	struct baseline **peers;               /* the built-in ones that kindex measured */
	size_t peer_count;
};

/* help.c. `program` is how the user calls kindex. A command with no word gets the help for all. */
void print_help(const struct command *command, const char *program);

/* completions.c */
void print_bash_completion(void);
void print_zsh_completion(void);

/* program.c, which kindex-measure has too. Each ends the program if there is trouble. */

/* Undoes whatever odd state the caller left us in. */
void startup(void);

/* Set where no measurement is lost if the reader of standard output leaves early, as head does.
 * The program then ends as any filter would. */
extern bool reader_may_leave;

/* Both find out whether everything that was printed got there. */
void flush_output(FILE *stream, const char *name);
void close_output(FILE *stream, const char *name);

void open_side(struct side *side, const struct target *target, const struct settings *settings);

/* inputs.c. Each of these ends the program with the error. */

/* That awk and bc work. */
void require_tools(void);
struct catalog open_catalog(const struct job *job);

/* `own_programs` is NULL, or a folder that wins over the job's. */
struct target open_target(const char *name, const char *own_programs, const struct job *job);

/* That a target which is costly to start is there, and can run the tests. */
void require_reach(const struct target *target, const struct job *job);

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
void complain_of_passed_over(const char *path, const struct words *warnings);

/* own_tests.c. Builds each FILE.c among the job's names, which becomes the name of its test. The
 * job then has programs that include them, until this program ends. */
void own_tests_build(struct job *job);

/* private_folder.c. A fresh one, in the first of `bases` where programs can run; on the heap. It is
 * removed however this program ends. `variable` is how a user names another base. */
char *private_folder(const struct words *bases, const char *variable, const struct job *job);

#define PRIVATE_FOLDER_PREFIX "kindex."

/* output.c */

extern const struct option BASELINE_OPTION, FORMAT_OPTION, BRIEF_OPTION, VERBOSE_OPTION;

#define REPORTING_OPTIONS &BASELINE_OPTION, &FORMAT_OPTION, &BRIEF_OPTION, &VERBOSE_OPTION

/* That of --format, which must suit the command. */
const struct format *format_of(const struct arguments *arguments);

/* For the job's format to print to. main() checks standard output in the end. */
struct output output_to(FILE *file, const struct job *job);

/* On standard output. It frees the report. */
void print_profile(struct profile_report report, const struct job *job);

/* On standard error, a line each. */
void complain_of(const struct notes *notes, const char *prefix);

/* failure.c. From the first call on, a program that ends without the second prints its complaints
 * in the job's format. */
void owe_result(const struct job *job);
void result_is_printed(void);
void print_failure_if_owed(void);

/* resuming.c: for commands that go on where they stopped. */

/* Of the contents of all that decides a run's figures, but for the kernel. */
uint64_t workload_digest(const struct target *target, const struct job *job);

/* Adds the folder's finished runs to the set, and sets the others aside. They must be of that
 * experiment, which is 0 for a series. */
void recall_runs(const char *folder, uint64_t experiment, bool keeps_failed_tests,
		 struct run_set *set);

/* Makes it, and keeps any other kindex out until this one ends. */
void claim_folder(const char *folder);

/* The results may lie in a checkout, whose status is to stay as it is. */
void hide_from_git(const char *folder);

/* For what kindex keeps for itself among the results. It is made, and given on the heap. */
char *notes_folder(const struct job *job);

#define NOTES_FOLDER ".kindex"

/* profile_counted.c. The second gives false if the first operand is no counted run. */
void take_counted_profile(const struct job *job, const char *on, const char *path);
bool print_counted_profile(const struct job *job);

/* report.c */

/* Without --baseline, one that `leader` carries wins. */
struct report *make_report(const struct run *run, const struct run *leader, const struct job *job);

/* On standard output, in the format asked for. */
void print_reports(struct report *const *reports, size_t count, const struct job *job);

/* sequel.c. How a run that was just saved stands against the last one, and what to type next. That
 * goes to standard error, so that standard output stays what `report` prints of the file. */
void print_sequel(struct run *run, const struct job *job);

/* compare.c */

enum { EXIT_REGRESSION = 1, EXIT_INCONCLUSIVE = 3 };

extern const struct option MARGIN_OPTION, ACROSS_MACHINES_OPTION, FAIL_OVER_OPTION, STRICT_OPTION,
	ONLY_OPTION, CHANGED_OPTION, SAME_KERNEL_OPTION;

extern const struct option SCALE_OPTION;

#define JUDGING_OPTIONS &MARGIN_OPTION, &SCALE_OPTION, &ACROSS_MACHINES_OPTION
#define VERDICT_OPTIONS &ONLY_OPTION, &CHANGED_OPTION, &FAIL_OVER_OPTION, &STRICT_OPTION
#define VERDICT_STATUSES "1 a regression; 3 inconclusive, with --strict or a large loss"

/* Before measuring, so that a slip in --only does not cost a whole run. */
void require_only_among(const struct settings *settings, const struct job *job);

struct compare_options compare_options_of(const struct job *job);
struct comparison *make_comparison(const struct run_set sides[SIDES],
				   const struct compare_options *options);

/* False, after saying why, if the sides have nothing in common. */
bool show_comparison(const struct comparison *comparison, const struct job *job);

bool complain_of_plain_losses(const struct comparison *comparison); /* true if there are any */
int comparison_status(const struct comparison *comparison);

/* Compares, prints, and gives the exit status. */
int print_comparison(const struct run_set sides[SIDES], const struct job *job);

/* series_result.c */

extern const struct option EVERYTHING_OPTION;

/* The path of a file that kindex ships for its users, on the heap. */
char *shared_file(const char *name);

void print_series(struct patch_series *series, const struct job *job, FILE *file);
int series_status(const struct patch_series *series); /* once it is printed */

/* guests.c: how the options for guests bear on a command. */

enum { SHARING_CPUS = 8 };

extern const struct option CPUS_OPTION, MEMORY_OPTION, ACCELERATOR_OPTION, FILE_SYSTEM_OPTION;

#define GUEST_OPTIONS                                                                              \
	&COUNT_OPTIONS, &CPUS_OPTION, &MEMORY_OPTION, &ACCELERATOR_OPTION, &FILE_SYSTEM_OPTION,    \
		&MODULE_OPTION, &BOOT_TIMEOUT_OPTION

struct guest_options guest_options_of(const struct arguments *arguments);

/* Hands the options to those of the targets that are guests, and gives whether any is. Options that
 * do not fit end the program. For counted guests it also completes the settings. */
bool guests_configure(struct target *targets, size_t count, struct guest_options guest,
		      struct settings *settings);

/* One line of progress, since a boot is long and silent. */
void guests_announce(const struct settings *settings, uint64_t boot, uint64_t boots);

/* session.c: one target, or two in alternation, measured into run files. */

extern const struct option OUTPUT_OPTION, ON_OPTION;

struct session {
	/* The caller sets these. */
	size_t count;
	const struct target *targets;          /* that many */
	const struct alternation *alternation; /* for two */
	struct side sides[SIDES];              /* only their own fields */
	const char *suffixes[SIDES]; /* that tell the files of an experiment apart, or NULL */
	const char
		*path; /* of the run file, which then gets no reports; NULL for the usual place */
	const char *build_inputs; /* see BUILD_INPUTS_FACT; or NULL */

	/* Read back from the files, so that what is printed now is what `report` and `compare`
	 * print later. They are the caller's, and NULL if a file could not be written. */
	struct run *runs[SIDES];
	bool has_succeeded;
	struct destination destinations[SIDES];
};

/* False, after saying why, if a target did not come up. Each side's `at_fault` stays readable. */
bool session_measure(struct session *session, const struct job *job);

/* Why a side that was at fault left no run, or an incomplete one. On the heap. */
char *session_failure(const struct session *session, size_t side);

/* Saves the reports beside the run files. Call it once after session_measure. */
void session_end(struct session *session, const struct job *job);

/* For a host or a boot that left no run: a file of one line, which `compare` finds in the folder.
 */
void save_failure(const char *folder, const char *name, const char *cause);

#endif
