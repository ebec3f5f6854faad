/* What a reader must be told, as values. render/sentences.c gives each kind its words. */
#ifndef KINDEX_MODEL_NOTE_H
#define KINDEX_MODEL_NOTE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum note_kind {
	NOTE_NONE,
	/* Of one copy count of a run */
	NOTE_FAILED,
	NOTE_SOME_FAILED,
	NOTE_SKIPPED,
	NOTE_NO_THREADS,
	NOTE_READ_OFF_CURVE,
	NOTE_OWN_SCORE,
	NOTE_SHARED_CPU,
	NOTE_INDEX_LACKS,
	NOTE_SUSPENDED,
	NOTE_STRETCHED,
	NOTE_SUITE_SCORE,
	NOTE_SHARED_SCORE,
	NOTE_UNIXBENCH_SCORE,
	NOTE_NO_CYCLES_COPIES,
	NOTE_NO_CYCLES_UNPROBED,
	NOTE_NO_CYCLES_SHORT,
	NOTE_NO_CYCLES_DISTURBED,
	NOTE_CORE_KIND,
	NOTE_MULTIPLIES,
	NOTE_CPU_DISTURBED,
	NOTE_OTHERS_RAN,
	NOTE_WIDE_SPREAD,
	/* Of a whole run */
	NOTE_INCOMPLETE,
	NOTE_BOOT_SPLAT,
	NOTE_DEBUG_KERNEL,
	NOTE_KIND_CAVEAT,
	NOTE_WAITING_IN_COUNTS,
	NOTE_NO_PLUGIN,
	NOTE_NO_SYMBOLS,
	NOTE_BASELINE,
	NOTE_DESCRIBED_BASELINE,
	NOTE_MISSPELT,
	NOTE_BASELINE_VERSION,
	NOTE_BASELINE_UNIT,
	NOTE_BASELINE_DERIVED,
	NOTE_UNINDEXED,
	NOTE_PARTIAL_SCORE,
	NOTE_NEARLY_FULL_SCORE,
	NOTE_THREADS,
	NOTE_C_LOCALE,
	NOTE_UNFORCED_CALLS,
	NOTE_COARSE_CLOCK,
	NOTE_NO_CYCLES_CLOCK,
	NOTE_SAME_RUN,
	/* Of an imported report */
	NOTE_IMPORTED,
	NOTE_REMARK,
	NOTE_MISPRINTED_INDEX,
	NOTE_MISPRINTED_TOTAL,
	NOTE_IMPORT_WARNING,
	NOTE_FILE_WARNING,
	NOTE_NO_SAMPLES,
	NOTE_PROGRAMS_DIFFER,
	NOTE_PROGRAMS_MAY_DIFFER,
	/* Of the two sides of a comparison */
	NOTE_UNLIKE_FIGURES,
	NOTE_NATIVE_AND_EMULATED,
	NOTE_OTHER_METHODS,
	NOTE_LOST_BOOT,
	NOTE_RUN_INCOMPLETE,
	NOTE_RUN_FAILED,
	NOTE_EARLY_AFTER_BOOT,
	NOTE_SPLAT,
	NOTE_EARLY_SPLAT,
	NOTE_STALE_SPLAT,
	NOTE_SPLAT_ON_BOTH,
	NOTE_NOT_SWITCHED,
	NOTE_MIXED_BUILDS,
	NOTE_SAME_BUILD,
	NOTE_SAME_FILES,
	NOTE_ON_BOTH_SIDES,
	NOTE_OTHER_PACE,
	NOTE_OTHER_COMMANDS,
	NOTE_OTHER_CPUS,
	NOTE_HOST_ONE_SIDED,
	NOTE_HOST_FAILED,
	NOTE_HOST_BUSY,
	NOTE_HOST_OTHER_CPU,
	NOTE_HOSTS_FAILED,
	NOTE_HOSTS_LOST,
	NOTE_LEFT_NO_RUN,
	NOTE_IMPORT_ASIDE,
	NOTE_UNPAIRED_ASIDE,
	NOTE_PAIRING_LOST,
	/* Of rows that are not compared */
	NOTE_SIDE_LACKS,
	NOTE_SIDE_SKIPPED,
	NOTE_BOTH_SKIPPED,
	NOTE_NO_HOST_HAS,
	NOTE_NO_UNIT,
	NOTE_OTHER_SIZES,
	NOTE_OTHER_VERSIONS,
	/* Of how rows were judged */
	NOTE_PLACEMENT,
	NOTE_WEIGHTED,
	NOTE_FEW_UNITS,
	NOTE_FEW_COUNTED_BOOTS,
	NOTE_CLASSIC_FOR_CPUS,
	NOTE_CLASSIC_FOR_CHUNKS,
	NOTE_COARSE_CYCLES,
	NOTE_WORST_HOST,
	NOTE_MILDEST_RUNS,
	NOTE_SOMETIMES_SKIPPED,
	NOTE_QUIET_RUNS_ONLY,
	NOTE_SLOWER_PROBES,
	NOTE_OTHERS_ON_SIDES,
	/* Of inconclusive rows */
	NOTE_CONTESTED,
	NOTE_RATE_FELL,
	NOTE_CAUSE_UNKNOWN,
	NOTE_CAUSE_UNSEEN,
	NOTE_CAUSE_PLACEMENT,
	NOTE_CAUSE_OTHERS,
	NOTE_CAUSE_PROBES,
	NOTE_DETECTABLE,
	NOTE_SETTLE_BY_BOOTS,
	NOTE_SETTLE_BY_BOOTS_OR_COUNTS,
	NOTE_SETTLE_BY_TIME,
	NOTE_SETTLE_BY_RUNS,
	NOTE_SETTLE_BY_REBOOTS,
	/* Of profiles */
	NOTE_FEW_SAMPLES,
	NOTE_OTHER_PROCESSES,
	NOTE_USER_TIME,
	NOTE_UNNAMED_ADDRESSES,
	NOTE_PROFILED_CPUS,
	NOTE_NO_VERDICT,
	NOTE_KINDS
};

/* A kind's sentence shows which of the fields it has. */
struct note {
	enum note_kind kind;
	int decimals;        /* where the figure itself decides them */
	const char *subject; /* a test, a host, a file or a program */
	const char *detail;
	const char *option;
	const char *side; /* "old" or "new" */
	uint64_t copies;
	uint64_t line;
	double figures[2];
	struct listed_test {
		const char *name;
		double figure;
		bool is_own; /* and so is asked for by its file */
	} * tests;           /* on the heap */
	size_t test_count;
	const struct note *cause;
};

struct notes {
	struct note *items;
	size_t count;
};

/* Takes over the note's list of tests, and borrows its texts. One that is there already is dropped.
 */
void note(struct notes *notes, struct note added);

void note_list_test(struct note *note, const char *name, double figure);

void notes_free(struct notes *notes);

#endif
