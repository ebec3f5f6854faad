/* A run file in memory. Slices are checked against their samples. */
#ifndef KINDEX_MODEL_RUN_RUN_H
#define KINDEX_MODEL_RUN_RUN_H

#include "base/histogram.h"
#include "base/source.h"
#include "base/words.h"
#include "model/baseline/baseline.h"
#include "model/note.h"
#include "model/run/code.h"
#include "model/run/kind.h"
#include "model/settings.h"
#include "stats/moments.h"

#include <stdint.h>

struct fact {
	char *name;
	char *text;    /* NULL when not known */
	double number; /* NAN unless the fact is a number */
};

struct test {
	char *name;
	char *label;
	char *unit;
	char *suite;  /* NULL if an imported report does not tell */
	char *group;  /* of an index of its own in an imported report, or NULL */
	double scale; /* how much of the unit one loop does, unless that is a time */
	bool in_index_suite;
	bool in_threads;
	const struct count_mode *mode; /* NULL unless it is counted */
	bool derived;                  /* from other tests; the file does not hold it */
	uint64_t samples;              /* at least */
	uint64_t sample_ns;
	uint64_t version;      /* 0 if its program never ran, or it is imported */
	double margin_percent; /* of a counted test; otherwise NAN */
};

/* The part of a sample that was probed throughout. */
struct probed_time {
	double ns;
	double stall_ns;
	double stolen_ns;
};

struct sample {
	double loops;
	double costs[METRICS]; /* of all those loops. NAN or 0 for a metric that is not measured */
	uint64_t ns;           /* 0 if it is derived or imported */
	uint64_t all_loops;    /* the CPU times cover these, untimed ones included */
	uint64_t user_ns;
	uint64_t system_ns;
	struct probed_time probed; /* which gives the stalls, as the chunks give the cycles */
};

/* A short stretch with probes at its ends. In a file of an older kindex, that is a whole slice. */
struct probed_chunk {
	uint32_t sample; /* counted from 0 */
	float contention;
	float stall_share;
	double multiplies; /* that the CPU could have made in the time of one loop */
	double multiply_ns;
};

struct slice {
	uint64_t at_ns;
	double speed;
	uint32_t wide_ns; /* of the probe, or 0 */
	float contention; /* the mean, if it was probed throughout; otherwise 0 */
};

/* What an imported report says beside a figure; 0 where it is silent. */
struct statement {
	double seconds;
	uint64_t samples;
	double rounding;  /* the most by which the figure may be off, as a share of it */
	double index_low; /* these two bound the index, given how the figures were rounded */
	double index_high;
};

enum { ALL_SAMPLES, OPEN_SAMPLE, LATENCY_HISTOGRAMS };

/* One test at one copy count. An imported figure is held as one sample. */
struct series {
	enum metric metric; /* that its figure is */
	struct sample *samples;
	size_t sample_count;
	struct probed_chunk *chunks; /* of finished samples */
	size_t chunk_count;
	struct slice *slices; /* for pictures */
	size_t slice_count;
	struct call_tree tree; /* it has no loops unless the plugin counted them */
	uint64_t counted;      /* by the plugin in all slices, as are the next */
	uint64_t counted_loops;
	double counts[COUNTS];
	uint64_t irqs_off; /* the instructions of the longest such stretch, or 0 */
	char *irqs_off_in;
	struct histogram *latencies; /* LATENCY_HISTOGRAMS of them, or NULL */
	struct statement stated;
	char *failure;
	char *skipped;      /* why; empty if only because its input has no result */
	const char *source; /* the point of the curve that a level was read at, or NULL */
	uint64_t pairs;     /* how often two processes were seen, and how often on one CPU */
	uint64_t pairs_together;
	uint64_t slice_ns;     /* as planned, or 0 */
	bool is_of_other_mode; /* whose copy count is another; it is skipped, and no report has it
				*/
	bool stretched;
	bool is_pinned; /* its chunks are those of a second copy, since it has several processes */
	bool is_unsliced; /* each sample is one slice */
	bool is_coarse;   /* its chunks are whole slices, and stolen time is among its stalls */
};

struct state {
	uint64_t at_ns;
	uint64_t time_ms;
	double load;
	double steal_ticks;
	double total_ticks;
	double busy_s;
	double own_s;
};

/* One copy count. */
struct section {
	uint64_t copies;
	struct series *series; /* one for each test of the run */
	bool has_state;
	bool undated; /* an imported one may be */
	bool whole;   /* UnixBench did not call its index partial */
	struct state first;
	struct state last;
	uint64_t suspensions;
	struct moments wide_probe; /* over all slices, in ns */
	double quiet_contention; /* what its probes read with no sibling at work; 0 if not known */
};

/* One side of `ab`. */
struct pair {
	uint64_t id; /* 0 for a run on its own */
	uint64_t side;
	double margin_percent;
	bool shares_machine; /* with the other side */
};

/* Where an imported run came from. */
struct origin {
	char *tool; /* with its version, or NULL if the report does not say */
	char *file;
	char *place; /* file and line */
	bool is_ours;
	struct baseline *printed; /* if the run carries another in its place */
	struct notes warnings;
	struct words warning_texts;
};

struct run {
	struct run_kind kind;
	struct origin *origin; /* NULL for a run that was measured */
	char *path;
	char *kindex;
	char *label;
	char *zone;
	char *command; /* or NULL */
	char *target;  /* or NULL */
	struct pair pair;
	struct boot_plan boot_plan;
	int64_t utc_offset_s;
	uint64_t seed;
	uint64_t samples; /* 0 in these three: each test's own */
	uint64_t sample_ns;
	uint64_t slice_ns;
	bool sweep;
	char *method; /* of a count: "by the plugin", and so on, with its guest's set-up. Counts by
			 two methods differ by tens of percent */
	bool has_calls; /* the plugin counted it */
	struct kernel_code code;
	uint64_t format;
	struct words config; /* "NAME=value" for each option of the kernel that is set; none if not
				known */
	struct words early_splats; /* from before the run */
	struct words splats;
	struct fact *facts;
	size_t fact_count;
	struct test *tests;
	size_t test_count;
	struct section *sections;
	size_t section_count;
	struct baseline *baseline; /* only if the run was given one */
	char *incomplete;          /* why, or NULL */
};

/* Reads a run file, or a console log with one in it. Damage gives NULL, and an error with file and
 * line. Any other text gives NULL too: it is put in `other`, or is an error if that is NULL. */
struct run *run_read(const char *path, struct transcript *other, struct error *error);

/* The same. Takes over `source`, which may be NULL. */
struct run *run_read_source(struct source *source, struct transcript *other);

void run_drop_slices(struct run *run);
void run_drop_calls(struct run *run);
void run_drop_config(struct run *run);
void run_free(struct run *run);

/* NULL or NAN when the fact is not known. */
const char *run_fact(const struct run *run, const char *name);
double run_number(const struct run *run, const char *name);
const char *run_fact_or(const struct run *run, const char *name, const char *otherwise);

/* NULL if the run has no such test, or nothing at that copy count. */
const struct test *run_test(const struct run *run, const char *name);
const struct section *run_section(const struct run *run, uint64_t copies);

/* NULL if the run has no such test at that copy count. */
const struct series *run_series(const struct run *run, const char *test, uint64_t copies);

/* NULL unless the run has a result for that test at that copy count. */
const struct series *measured_series(const struct run *run, const char *test, uint64_t copies);

/* The order of reports: the suite `index` first, then by label, with a curve's points by size. */
int test_order(const struct test *first, const struct test *second);

/* By the series' own metric, for all copies together. */
double sample_speed(const struct series *series, size_t sample);

bool run_has_failure(const struct run *run);
bool run_is_of_guest(const struct run *run);

/* Whether a fact tells one kernel from another: its build, or its boot arguments. */
bool fact_names_kernel(const char *name);

bool fact_is_known(const char *value);

/* Whether two values of a fact are known, and differ. */
bool facts_differ(const char *name, const char *left, const char *right);

/* Equal for the runs of one boot; 0 if the boot is not known. */
uint64_t run_boot(const struct run *run);

/* Whether the runs are of one build with the same boot arguments. */
bool run_has_kernel_of(const struct run *run, const struct run *other);

bool run_has_names(const struct run *run);

/* For a run's `method`, on the heap; NULL for times. */
char *counting_method(const struct run *run);

/* From a slice's record with the plugin's figures. Whatever it does not tell is NAN. */
void read_counted_slice(struct record *slice, enum metric own, double counts[COUNTS],
			double costs[METRICS]);

/* Whether kindex measured it, and not BYTE or UnixBench. */
bool run_is_ours(const struct run *run);

/* Whether two files hold one run, which would pass for a repeat that agrees perfectly. */
bool run_is_copy_of(const struct run *left, const struct run *right);

/* Whether the unit is a time or a count, so that less is better. */
bool unit_is_cost(const char *unit);
bool unit_is_count(const char *unit);

/* What is shown, in the test's unit, for a speed of all copies together. */
double test_figure(const struct test *test, uint64_t copies, double speed);

/* The other way round. */
double test_speed(const struct test *test, uint64_t copies, double figure);

/* Of a point of a curve, such as mem-latency.4k; otherwise 0. */
double test_point_bytes(const struct test *test);

/* "UnixBench 5.1.3", or words that say it is not known. */
const char *origin_tool(const struct origin *origin);

/* The label, or else the file's name. */
const char *run_title(const struct run *run);

/* The closing record. `failure` is NULL for a run that is complete. */
void run_write_end(struct writer *file, const char *failure);

/* `text` is NULL for a fact that is not known. */
void run_write_fact(struct writer *file, const char *name, const char *text);

#define CORE_KIND_FACT "core_kind"
#define MULTIPLY_FACT "multiply_cycles"
#define CLOCK_STEP_FACT "clock_step_ns" /* 0 unless it is too coarse for the probes */
#define OPERATIONS_FACT "ops"           /* the pattern of --ops */
#define FILE_SYSTEM_FACT "file_system"
#define TMP_SYSTEM_FACT "tmp_file_system"
#define DISK_FACT "fs" /* what --fs was */
#define SHELL_FACT "shell"
#define LOCALE_FACT "shell_locale"
#define SYMBOLS_FACT "symbols" /* where the plugin got its names */
#define NO_SYMBOLS "none"      /* a reason may follow */
#define NO_PLUGIN_FACT                                                                             \
	"no_plugin"            /* in a count that an earlier release made by the guest's clock */
#define SET_UP_FACT "set_up"   /* the memory and the CPUs that a guest was given */
#define CGROUPS_FACT "cgroups" /* the controllers of the cgroup in which a guest's tests ran */
#define IMAGE_FACT "image_digest"
/* Of a kernel that `series` built: a digest of its commit and of all else that went into it. */
#define BUILD_INPUTS_FACT "build_inputs"
#define TAINT_FACT "taint"
#define DEBUG_FACT "debug_options"
#define NO_DEBUG "none"
#define SETTLED_FACT "settled" /* how it was waited for, after a reboot */
#define SETTLED_IDLE "until idle"
#define COPIES_FACT "copies"
#define COPIES_ARE_THREADS "threads"
#define SKIPPED_FOR_THREADS "it runs as processes only, and not with --threads"

/* The run file's version and limits. docs/formats.md describes its records. */
#define RUN_SUFFIX ".run"
#define FAILURE_SUFFIX ".failed" /* in its place, for a host or a boot that left none */
#define RUN_FIRST_RECORD "kindex-run"
#define RUN_FORMAT 9        /* import/write.awk writes it too */
#define RUN_PLUGIN_FORMAT 5 /* this and the next two are only read */
#define RUN_THREADS_FORMAT 4
#define RUN_INDEX_FORMAT 1
#define RUN_UNKNOWN_UNIT "unknown" /* of an imported test that stood only in a table */
#define RUN_IS_NONE "this is not a kindex run file, and no console log with one in it"
#define RUN_MAX_BYTES (UINT64_C(1) << 30)
#define RUN_MAX_COPIES UINT64_C(2147483647) /* what a process id can count */
#define RUN_MAX_LINES 10000                 /* kinds of cache line and lock in one test */
#define RUN_MAX_OPTIONS 100000              /* of the kernel's configuration */
#define RUN_MAX_NAMES 1000                  /* tests, facts and sections, each */

#endif
