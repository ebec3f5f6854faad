/* All that is said about one run, ready to be laid out. */
#ifndef KINDEX_JUDGE_ANALYSE_REPORT_H
#define KINDEX_JUDGE_ANALYSE_REPORT_H

#include "judge/analyse/cycles.h"
#include "judge/analyse/summary.h"
#include "judge/index/index.h"
#include "model/note.h"
#include "model/suites.h"

/* With its 95% interval. All three are NAN if it is lacking. */
struct bounded {
	double figure;
	double low;
	double high;
};

struct result {
	const struct test *test;
	const struct series *series;
	struct summary summary; /* its rate is a figure, in the test's unit */
	enum cycles_lack lack;
	struct bounded cycles; /* in the run's cycles_unit */
	struct bounded steady; /* the figure that the cycles and the stalls make */
	/* The figure that the cycles would give at 1 GHz. Its `low` is the worse end, and its
	 * interval is that of another run. */
	struct bounded per_ghz;
	double stall_share;
	double quiet_share;
	double efficiency; /* the rate over that of one copy times the copies, or NAN */
	const struct reference *reference; /* NULL if the baseline has none that fits */
	double group_score; /* on the first test of an index of its own; otherwise NAN */
	double index;       /* NAN if not indexed */
};

/* One copy count. Results are in the order of their labels. */
struct table {
	const struct section *section;
	struct result *results;
	struct totals totals;
	struct totals shared_totals;    /* over the tests that UnixBench has too */
	struct totals suite_totals;     /* over the suite `index` */
	struct totals unixbench_totals; /* over its twelve tests */
	struct bounded score_per_ghz;   /* over the same tests as `totals` */
	struct notes notes;
};

/* A run with one copy against a machine of today, over the tests that both have. */
struct nearest {
	const struct baseline *peer; /* NULL if there is none to compare with */
	size_t tests;
	double score_percent;
	double per_ghz_percent; /* or NAN */
};

/* What a run is held against. */
struct yardsticks {
	const struct baseline *baseline;
	struct baseline *const *peers; /* machines of today */
	size_t peer_count;
};

struct report {
	const struct run *run;
	const struct baseline *baseline;
	struct table *tables;
	size_t table_count;
	struct nearest nearest;
	struct notes notes; /* on the whole run */
};

/* NULL if awk or bc fails. The run and the baselines stay the caller's. */
struct report *report_of(const struct run *run, struct yardsticks yardsticks, struct error *error);
void report_free(struct report *report);

/* The last steps of report_of. */
bool report_add_totals(struct report *report, struct error *error);
bool report_add_nearest(struct report *report, struct yardsticks yardsticks, struct error *error);
void report_add_notes(struct report *report);

/* For each report, the totals at that copy count over only those tests that all of them have
 * indexed. One with no index there is left out of that, and has no items, as has one that lacks
 * cycles for `per_ghz`. False if awk or bc fails.
 */
bool reports_common_totals(struct report *const *reports, size_t count, uint64_t copies,
			   bool per_ghz, struct totals *totals, struct error *error);

/* From the run's lowest copy count, or NULL. */
struct baseline *baseline_from_run(const struct run *run, const char *name, struct error *error);

bool result_is_measured(const struct result *result);
bool result_is_indexed(const struct result *result);

/* Those that are held: none for an imported result. */
size_t result_samples(const struct run *run, const struct result *result);

/* Whether its score is that of all of UnixBench's tests, and no others. */
bool table_is_whole(const struct table *table);

/* The same of our own six. */
bool table_is_of_index_suite(const struct table *table);

bool is_other_version(const struct reference *reference, const struct test *test);

/* NULL unless the baseline has this test in the same unit and workload version. */
const struct reference *fitting_reference(const struct baseline *baseline, const struct test *test);

/* NULL if the report has nothing at that copy count. */
const struct table *report_table(const struct report *report, uint64_t copies);

/* The table with the fewest copies above `copies`, or NULL. */
const struct table *report_table_after(const struct report *report, uint64_t copies);

/* NULL if there is none. */
const struct result *report_result(const struct report *report, uint64_t copies, const char *test);

enum { SHARED_TEST_COUNT = 5, INDEX_TEST_COUNT = 6 };
bool result_is_shared_with_unixbench(const struct result *result);

#endif
