/* The two sides of anything that is compared. */
#ifndef KINDEX_JUDGE_SIDES_H
#define KINDEX_JUDGE_SIDES_H

#include "base/words.h"
#include "model/run/run.h"

enum { OLD, NEW, SIDES };

static inline const char *side_name(int side)
{
	return side == OLD ? "old" : "new";
}

struct run_set {
	struct run **runs;
	size_t count;
	struct words failures; /* of hosts and boots that left no run */
	uint64_t lost_boot;    /* the number of one that has just failed, or 0 */
};

/* The first run during which its kernel reported a fault, or NULL. */
static inline const struct run *set_faulty_run(const struct run_set *set)
{
	for (size_t i = 0; i < set->count; i++)
		if (set->runs[i]->splats.count > 0)
			return set->runs[i];
	return NULL;
}

/* `test` has its mode. */
typedef void tree_visitor(const struct call_tree *tree, const char *test, void *context);

static inline void visit_trees(const struct run_set *set, tree_visitor *visit, void *context)
{
	for (struct run *const *run = set->runs; run < set->runs + set->count; run++)
		for (size_t i = 0; i < (*run)->section_count; i++)
			for (size_t j = 0; j < (*run)->test_count; j++)
				if ((*run)->sections[i].series[j].tree.loops > 0)
					visit(&(*run)->sections[i].series[j].tree,
					      (*run)->tests[j].name, context);
}

#endif
