/* Where a test's count arose, as the plugin tells it and as a run file keeps it. */
#ifndef KINDEX_MODEL_RUN_CALLS_H
#define KINDEX_MODEL_RUN_CALLS_H

#include "model/metric.h"
#include "model/record/writer.h"

#include <stddef.h>
#include <stdint.h>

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
	uint64_t events[EVENTS];
	uint64_t spread; /* between the slices with the lowest and the highest count */
};

/* All the cache lines that have these variables and writers. Names stand between commas. */
struct shared_line {
	char *variables; /* each of the three may be NULL */
	char *writers;
	char *readers;
	uint64_t transfers;
	uint64_t true_transfers; /* those for bytes that both CPUs use */
};

/* It starts as zeros. A parent stands before its children. */
struct call_tree {
	struct call *calls;
	size_t count;
	struct shared_line *lines;
	size_t line_count;
	uint64_t loops; /* 0 until it is whole */
	uint64_t slices;
	uint64_t period_ns;    /* that each count stands for, if they are samples; otherwise 0 */
	bool has_events;       /* and with them callers; otherwise it is flat */
	double events[EVENTS]; /* in all, also those that have no functions */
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

/* Reads `call` records, each of which names its parent by its place among them. */
struct call_reader {
	size_t *positions;
	size_t count;
};

/* Both add to what the tree has. A bad record gets its bad_key. */
void call_tree_take_call(struct call_tree *tree, struct call_reader *reader, struct record *record);
void call_tree_take_line(struct call_tree *tree, struct record *record);

void call_tree_add(struct call_tree *sum, const struct call_tree *part);
uint64_t call_tree_total(const struct call_tree *tree);

/* Its calls and lines, and then the `tree` record that closes them. */
void call_tree_write(const struct call_tree *tree, const char *test, struct writer *out);
void call_tree_free(struct call_tree *tree);

#endif
