/* Where a test's count or time comes from, and where it changed. See docs/methods.md. All figures
 * are for one loop, and are means over the runs of a side. */
#ifndef KINDEX_JUDGE_CALLS_EXPLANATION_H
#define KINDEX_JUDGE_CALLS_EXPLANATION_H

#include "judge/diff/diff.h"

struct function_count {
	char *name;
	double own[SIDES];
	double inclusive[SIDES]; /* with its callees */
	double calls[SIDES];
	double counts[COUNTS][SIDES];
	double noise;          /* by how much it may differ by chance */
	char *caller;          /* under which it changed most, or NULL */
	struct words includes; /* functions that were renamed to it, or inlined on one side */
};

/* As a struct shared. */
struct shared_count {
	char *variables;
	char *writers;
	char *readers;
	char *source; /* FILE:LINE of the busiest writer, or NULL */
	double figures[SHARED_FIGURES][SIDES];
};

/* A function in which the sides begin to differ: in its own code, or in how often it calls others.
 */
struct cause {
	char *name;
	double change; /* that enters there, with all that follows from it */
	struct function_count
		chief; /* the call that holds most of that: a callee, or the function itself */
};

/* A line of source. One that only one side has, or that lies in a function which the diff changed,
 * has the count of all that it calls. */
struct source_count {
	char *file;
	char *function;
	uint32_t line;
	bool is_removed; /* so that this is its number on the old side */
	bool is_in_diff;
	bool is_near_edit; /* in a function that the diff has changed */
	double figures[SIDES];
};

/* Every path of either side. */
struct paths {
	struct call_tree tree; /* for its shape and names */
	double (*own)[SIDES];  /* for each of its calls */
};

/* For each call, its count with those of its callees. On the heap. */
double (*paths_inclusive(const struct paths *paths))[SIDES];

struct explanation {
	bool is_known;
	double totals[SIDES];
	bool has_events;
	double counts[COUNTS][SIDES];     /* NAN if not known */
	struct function_count *functions; /* the largest difference first */
	size_t function_count;
	struct shared_counts {
		struct shared_count *items;
		size_t count;
	} shared[SHARING_KINDS]; /* those that moved as the whole did come first */
	struct cause *causes;    /* likewise */
	size_t cause_count;
	enum metric cause_metric;   /* that their figures are of */
	char *event_causes[EVENTS]; /* the first cause of each event that changed, or NULL */
	struct paths paths;
	bool has_line_tables;
	struct source_count *source; /* the diff's own lines first, and then the largest */
	size_t source_count;
	enum metric source_metric; /* that their figures are of */
	double source_change;      /* of the whole loop, by that metric */
};

/* NULL unless the plugin counted that test in the run. */
const struct call_tree *counted_tree(const struct run *run, const char *test);

/* False if a side has no such tree. */
bool mean_counts(const struct run_set sides[SIDES], const char *test, double counts[COUNTS][SIDES]);

/* Every function, with those of one name added up. `old` may be NULL. */
struct explanation explain_trees(const struct call_tree *old, const struct call_tree *new);

/* For one flat tree: gives the functions that share a name a row each. */
void explanation_part_namesakes(struct explanation *explanation, const struct call_tree *flat);

/* The functions that changed by more than their noise, and the causes of the change in `moved`.
 * That is NO_METRIC if the whole kept within its margin. Functions must then have changed by the
 * same amount in every slice, and one must have grown. `diff` may be NULL. */
struct explanation explain_change(const struct run_set sides[SIDES], const char *test,
				  enum metric moved, bool is_gain, const struct diff *diff);

static inline double difference_of(const double figures[SIDES])
{
	return figures[NEW] - figures[OLD];
}

/* By more than a rare path would explain. False if it is not known. */
bool event_has_changed(const double counts[SIDES]);

/* The part of the change that none of the first `count` functions holds. */
double unexplained_by(const struct explanation *explanation, size_t count);

/* Whether most of its transfers would go if each CPU's bytes had a line of their own. */
bool is_false_sharing(const struct shared_count *line);

/* The line with the most transfers on that side, or the lock that is held longest. NULL if there is
 * none. */
const struct shared_count *hottest_of(const struct explanation *explanation, enum sharing_kind kind,
				      int side);

/* These are most of its memory, and only pictures need them. */
void explanation_drop_paths(struct explanation *explanation);
void explanation_free(struct explanation *explanation);

#endif
