/* Where a test's count arose, as the plugin tells it and as a run file keeps it. */
#ifndef KINDEX_MODEL_RUN_CALLS_H
#define KINDEX_MODEL_RUN_CALLS_H

#include "model/metric.h"
#include "model/record/writer.h"

#include <stddef.h>
#include <stdint.h>

/* Low enough that no sum over a file can overflow. */
#define MOST_COUNTED (UINT64_C(1) << 44)

enum { CALL_ROOT = 0, MOST_CALL_DEPTH = 512 };

/* A function as reached by one path. The figures are its own, without those of its callees. */
struct call {
	char *name; /* NULL for the root */
	size_t parent;
	size_t first_child; /* this and the next are CALL_ROOT if there is none */
	size_t sibling;
	size_t forks[3]; /* a search tree by name: two among its siblings, and the top of its
			    children's */
	size_t depth;
	uint64_t count;
	uint64_t calls;
	uint64_t counts[COUNTS]; /* its instructions only where those are not its count */
	uint64_t spread;         /* between the slices with the lowest and the highest count */
};

enum sharing_kind { SHARED_LINE, SHARED_LOCK, SHARING_KINDS };

/* All the cache lines that have these variables and writers, or all such locks. Names stand between
 * commas. */
struct shared {
	char *variables; /* each of the three may be NULL */
	char *writers;   /* of a lock, those that take it */
	char *readers;
	uint64_t figures[4]; /* by enum shared_figure */
	uint64_t at;         /* the busiest writer's site, or 0 */
};

enum shared_figure {
	SHARED_TRANSFERS,
	SHARED_TRUE, /* those for bytes that several CPUs use; of a lock, how often it was taken */
	/* These are of the one that is hottest in each slice. */
	SHARED_HOTTEST, /* its transfers */
	SHARED_HELD,    /* the instructions for which a lock was held */
	SHARED_FIGURES,
	SHARED_TAKES = SHARED_TRUE
};

struct shared_list {
	struct shared *items;
	size_t count;
};

/* An instruction that ran, by its address; or in a run file, all those of one place in the source.
 */
struct site {
	uint64_t at;
	uint64_t count;
	uint64_t below; /* what the functions that it called have counted */
};

/* It starts as zeros. A parent stands before its children. */
struct call_tree {
	struct call *calls;
	size_t count;
	struct shared_list shared[SHARING_KINDS];
	struct site *sites; /* none without line tables */
	size_t site_count;
	const struct kernel_code *code; /* of its run, once that is read */
	uint64_t loops;                 /* 0 until it is whole */
	uint64_t slices;
	uint64_t period_ns;    /* that each count stands for, if they are samples; otherwise 0 */
	enum metric metric;    /* that its counts are, unless they are samples */
	bool has_events;       /* and with them callers; otherwise it is flat */
	double counts[COUNTS]; /* in all, also those that have no functions; NAN if not known */
};

/* Gives the child's position, and makes it if it is new. */
size_t call_tree_child(struct call_tree *tree, size_t parent, const char *name);

/* Makes a child beside any of that name, where call_tree_child does not find it. */
size_t call_tree_append(struct call_tree *tree, size_t parent, const char *name);

/* What a count of the tree is for one loop. */
static inline double call_tree_per_loop(const struct call_tree *tree, uint64_t count)
{
	return (double)count * (double)(tree->period_ns > 0 ? tree->period_ns : 1) /
	       (double)tree->loops;
}

/* One of a call's COUNTS. */
static inline uint64_t call_count(const struct call_tree *tree, const struct call *call,
				  enum metric metric)
{
	return metric == tree->metric ? call->count : call->counts[metric];
}

/* Reads `call` records, each of which names its parent by its place among them. */
struct call_reader {
	size_t *positions;
	size_t count;
};

/* Both add to what the tree has. A bad record gets its bad_key. */
void call_tree_take_call(struct call_tree *tree, struct call_reader *reader, struct record *record);
void call_tree_take_shared(struct call_tree *tree, struct record *line_or_lock);

/* Takes the plugin's record. */
void call_tree_take_site(struct call_tree *tree, struct record *record);

/* Sorts them, and makes one of those that are at the same. */
void call_tree_merge_sites(struct call_tree *tree);

/* For the tree of one slice: makes one of the lines, and of the locks, that are alike. */
void call_tree_merge_alike(struct call_tree *tree);

void call_tree_add(struct call_tree *sum, const struct call_tree *part);
uint64_t call_tree_total(const struct call_tree *tree);

/* Its calls, lines and locks, and then the `tree` record that closes them. */
void call_tree_write(const struct call_tree *tree, const char *test, struct writer *out);
void call_tree_free(struct call_tree *tree);

#endif
