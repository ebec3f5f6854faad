/* Measures one target, or two in alternation, into run files. */
#ifndef KINDEX_MEASURE_SCHEDULE_SCHEDULE_H
#define KINDEX_MEASURE_SCHEDULE_SCHEDULE_H

#include "measure/target/line_tables.h"
#include "measure/target/target.h"
#include "model/catalog.h"
#include "model/known_tests.h"
#include "model/record/writer.h"
#include "model/run/run.h"
#include "model/splat.h"

enum { MOST_COUNTED_SAMPLES = 20 }; /* unless -i asks for more */

/* One target being measured: its agent, its tests and the run file that its answers go to. */
struct side_test {
	const char *name; /* with its mode, as the run file has it */
	const char *agent_name;
	const struct count_mode *mode; /* NULL unless it is counted */
	const char *suite;
	char *summary;
	bool named;
	bool beyond_index;
	bool is_command;
	bool is_peer;
	bool is_latency;
	bool runs_whole;
	bool unsliced;
	bool one_process;
	bool wakes_other_cpu;
	bool takes_threads;
	struct pace pace;
	uint64_t version;
	uint64_t own_slice_ns;
	uint64_t counted_loops; /* for one copy by itself */
	double margin_percent;
	double costs[METRICS][MOST_COUNTED_SAMPLES]; /* of one loop, with the floor; or NAN */
	double instructions;                         /* in all its counted slices */
	struct call_tree tree;                       /* of all its slices */
	uint64_t *lowest;                            /* for each call, its count in any one slice */
	struct words entered; /* the functions that ran for it, and not at boot */
	/* The rest starts afresh with each copy count. */
	struct tracking {
		bool failed;
		bool skipped; /* then it counts as failed too, and is not run */
		uint64_t loop_ns;
		uint64_t samples;
		int64_t cpu;     /* where the last slice ended, or -1 */
		uint64_t slices; /* these three add up the sample under way */
		uint64_t ns;
		double loops;
	} now;
};

/* What the kernel has said of its own health. */
struct kernel_watch {
	struct splat_finder splats;
	uint64_t taint; /* when the run began */
	uint64_t new_taint;
	uint64_t console_bytes; /* that have been read */
};

struct side {
	const struct settings *settings;
	const struct target *target;
	const char *label; /* the caller sets it before side_open */
	uint64_t boot;     /* and these: which of how many boots of a guest this is, or 0 */
	uint64_t boots;
	const struct run *first_boot; /* and this, if the kernel must be that run's */
	struct link *link;
	struct writer file; /* the caller supplies its descriptor before the first section */
	const char *file_name;
	struct catalog catalog;
	struct side_test
		*tests; /* one for each entry of the catalog, which has one for each mode */
	char *host;
	char *boot_id;        /* or NULL */
	char *build_id;       /* likewise */
	struct words options; /* of the kernel that are set, without CONFIG_; none if not known */
	struct line_tables *line_tables; /* or NULL */
	uint64_t cpus;
	uint64_t copies;
	const struct count_mode *mode; /* that is being counted, or NULL */
	struct kernel_watch watch;
	char boot_splat[CAUSE_BYTES]; /* of a guest that died as it booted, or empty */
	bool has_head;                /* of the run file */
	bool piloting;
	bool any_test_failed;
	bool file_failed;
	bool at_fault; /* its target or one of its tests failed, and not for the other side's sake
			*/
};

/* Starts the agent, picks the tests and composes the head of the run file. Trouble on our own
 * side is an error. If the target fails, this says why itself, with a guest's last words. */
bool side_open(struct side *side, const struct target *target, const struct settings *settings,
	       struct error *error);

/* The same in two steps, so that guests can boot at once. Close a side that has started. */
bool side_start(struct side *side, const struct target *target, const struct settings *settings,
		struct error *error);
bool side_greet(struct side *side, struct error *error);

/* Turns a machine that the sides share into this one. Gives NULL, or on the heap why not. */
char *side_enter(const struct side *side);

/* Says why the link failed, after `lead`, with a guest's last words if it was at fault. */
void side_explain_failure(const struct side *side, const char *lead);

/* Ends the agent and frees the side. */
void side_close(struct side *side);

/* By the agent's name for it, in the side's mode. */
struct side_test *side_find_test(const struct side *side, const char *name);

/* `ab`: two sides in alternation, for as long as a verdict needs. */
struct alternation {
	double margin_percent; /* NAN for counts, to leave each test its own */
	uint64_t max_time_ns;

	/* Measuring never judges, so the caller brings the stopping rule. It reads the sides' files
	 * as they stand, and marks each test that needs more samples. It gives false if what it has
	 * found makes all further samples pointless. */
	bool (*judge)(void *context, const struct side sides[2], size_t later_sections,
		      bool *is_open);
	void *context;
};

/* Both sides must have the same tests. Call it before they get their files. */
bool alternate_pair(struct side sides[2], const struct alternation *alternation,
		    struct error *error);

/* Times or counts one side or two, and closes their run files' streams. `alternation` is for two.
 * True if all went well. */
bool schedule_run(struct side *sides, size_t count, const struct alternation *alternation);

/* What schedule_run does to time one side. */
bool schedule_alone(struct side *side);

#endif
