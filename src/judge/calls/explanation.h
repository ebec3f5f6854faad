/* Where a test's count or time comes from, and where it changed. See docs/methods.md. All figures
 * are for one loop, and are means over the runs of a side. */
#ifndef KINDEX_JUDGE_CALLS_EXPLANATION_H
#define KINDEX_JUDGE_CALLS_EXPLANATION_H

#include "judge/sides.h"

struct function_count {
	char *name;
	double own[SIDES];
	double inclusive[SIDES]; /* with its callees */
	double calls[SIDES];
	double events[EVENTS][SIDES];
	double noise;          /* by how much it may differ by chance */
	char *caller;          /* under which it changed most, or NULL */
	struct words includes; /* functions that were renamed to it, or inlined on one side */
};

struct line_count {
	char *variables; /* these three as in a struct shared_line */
	char *writers;
	char *readers;
	double transfers[SIDES];
	double true_transfers[SIDES];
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
	double events[EVENTS][SIDES];
	struct function_count *functions; /* the largest difference first */
	size_t function_count;
	struct line_count *lines; /* likewise */
	size_t line_count;
	struct function_count *branches; /* that hold the change, where no one function does */
	size_t branch_count;
	struct paths paths;
};

/* NULL unless the plugin counted that test in the run. */
const struct call_tree *counted_tree(const struct run *run, const char *test);

/* Every function, with those of one name added up. `old` may be NULL. */
struct explanation explain_trees(const struct call_tree *old, const struct call_tree *new);

/* For one flat tree: gives the functions that share a name a row each. */
void explanation_part_namesakes(struct explanation *explanation, const struct call_tree *flat);

/* The functions that changed by more than their noise. Where the whole `has_changed` no more than
 * its margin, they must have done so by the same amount in every slice, and one must have grown. */
struct explanation explain_change(const struct run_set sides[SIDES], const char *test,
				  bool has_changed);

static inline double difference_of(const double figures[SIDES])
{
	return figures[NEW] - figures[OLD];
}

/* The part of the change that none of the first `count` functions holds. */
double unexplained_by(const struct explanation *explanation, size_t count);

/* Whether most of its transfers would go if each CPU's bytes had a line of their own. */
bool is_false_sharing(const struct line_count *line);

/* These are most of its memory, and only pictures need them. */
void explanation_drop_paths(struct explanation *explanation);
void explanation_free(struct explanation *explanation);

#endif
