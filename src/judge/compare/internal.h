/* What the parts of a comparison share. Each part uses only those above it here. */
#ifndef KINDEX_JUDGE_COMPARE_INTERNAL_H
#define KINDEX_JUDGE_COMPARE_INTERNAL_H

#include "judge/analyse/cycles.h"
#include "judge/analyse/summary.h"
#include "judge/compare/comparison.h"
#include "judge/verdict/evidence.h"

/* facts.c. What the runs of two sides say of their machines. */

#define TARGET_FACT "target" /* set_fact takes this too */

/* Whether both runs know that fact, and differ in it. */
bool differ_in(const struct run *old, const struct run *new, const char *name);

/* The same for any two runs of the sides. */
bool sides_differ_in(const struct run_set sides[SIDES], const char *name);
bool have_other_cpus(const struct run_set sides[SIDES]);
bool are_of_one_boot(const struct run_set sides[SIDES]);

/* sides.c. Copies the sides into the comparison, without the runs that would spoil its method. */
void sides_choose(struct comparison *comparison, const struct run_set sides[SIDES]);

/* The other side of the same `ab`, or NULL. */
struct run *partner_in(const struct run_set *set, const struct run *run);

/* Whether the sides are the two halves of the same `ab` runs. */
bool are_paired(const struct run_set sides[SIDES]);

/* conditions.c. What else than the kernel may have moved a row. */
void note_conditions(struct comparison *comparison, const struct change *change);

/* rows.c. Which tests two sides can be compared on, and why not on the others. */

struct row {
	const struct test *test;
	uint64_t copies;
	bool is_missing; /* on the new side */
};

struct rows {
	struct row *rows; /* those of one copy count stand together */
	size_t count;
};

/* Warns, and gives true, if some new run skipped a test that the old side could always run. */
bool warn_if_newly_skipped(struct comparison *comparison, const struct run_set sides[SIDES],
			   const char *test, uint64_t copies);

/* In the order of reports. Adds notes and warnings. The caller frees the rows. */
struct rows rows_choose(struct comparison *comparison);

/* Before that: fills in `only` from a list with commas, which may be NULL. */
bool rows_limit(struct comparison *comparison, const char *list, struct error *error);

/* workloads.c. Once the rows are judged. It may find defects. */
void note_workloads(struct comparison *comparison);

/* imports.c. What a reader must know when a side is an imported report. */
void warn_about_imports(struct comparison *comparison);

/* kernels.c. Both may spoil the comparison. The second needs its pairing. */
void kernels_find_splats(struct comparison *comparison, const struct run_set sides[SIDES]);
void kernels_compare(struct comparison *comparison, bool same_kernel);

/* machines.c. What differs between the machines of two sides, and what calls for a warning. */

/* False, with a warning, if counts would be compared with times. */
bool compare_kinds(struct comparison *comparison);
void compare_machines(struct comparison *comparison, const struct compare_options *options);

/* hosts.c. Fills in the comparison's hosts if all of its runs are from fleets of several hosts.
 * Warns of each that it leaves out. */
void hosts_match(struct comparison *comparison, bool across_machines);
void hosts_free(struct comparison *comparison);

/* separate.c. Runs that were measured apart from each other. */

/* What the runs say of the row, without the readings that do not compare. Free both. */
void read_sides(const struct run_set sides[SIDES], const struct change *row,
		struct readings readings[SIDES]);
void judge_sides(const struct run_set sides[SIDES], double alpha, struct change *change);
row_judge judge_by_runs, judge_by_reboots, judge_by_figures;

/* strays.c. Once the counts are explained. It may take a row's verdict back. */
void doubt_strays(struct comparison *comparison);

/* counts.c */
row_judge judge_counts;
void explain_counts(struct comparison *comparison, const struct compare_options *options);

/* paired.c. The two halves of `ab` runs. */
row_judge judge_by_samples, judge_by_boots;

/* fleet_rows.c. Each host against itself, and then all of them together. */
row_judge judge_by_hosts;

/* pairing.c. The first row of the table that fits, once the comparison has its kind and hosts. */
const struct pairing *pairing_of(const struct comparison *comparison);

/* advice.c. Notes what the inconclusive rows could have shown, and what would settle them. */
void add_advice(struct comparison *comparison, const char *command);

#endif
