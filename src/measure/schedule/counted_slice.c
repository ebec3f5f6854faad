#include "measure/schedule/internal.h"

#include "base/number.h"
#include "model/agent_protocol.h"

#include <stdlib.h>

/* Also keeps, for each call, how far its slices lie apart. */
static void add_tree(struct side_test *test, const struct call_tree *slice)
{
	struct call_tree *const tree = &test->tree;
	const size_t known = tree->count;
	uint64_t *const before = allocate(known, sizeof *before);

	for (size_t i = 0; i < known; i++)
		before[i] = tree->calls[i].count;
	call_tree_add(tree, slice);
	test->lowest = reallocate(test->lowest, (tree->count + 1) * sizeof *test->lowest);
	for (size_t i = 0; i < tree->count; i++) {
		const uint64_t count = tree->calls[i].count - (i < known ? before[i] : 0);

		if (i >= known)
			test->lowest[i] = tree->slices == 1 ? count : 0;

		const uint64_t highest = greatest(test->lowest[i] + tree->calls[i].spread, count);

		test->lowest[i] = least(test->lowest[i], count);
		tree->calls[i].spread = highest - test->lowest[i];
	}
	free(before);
}

const char *take_counted_slice(struct side *side, struct side_test *test, struct record *slice)
{
	struct call_tree tree = {.slices = 1};
	struct record window;
	const char *failure = NULL;

	if (!plugin_read_slice(side->link->plugin, &tree, &window)) {
		link_fail_by_us(side->link, text_copy("the plugin's counts were lost (is the "
						      "folder for temporary files full?)"));
	} else if (record_find(&window, RECORD_TEXT_KEY) != NULL) {
		failure = record_find(&window, RECORD_TEXT_KEY);
	} else if (record_real(slice, "loops") >
		   (side->copies == 1 ? record_real(&window, "count") : record_real(slice, "ns"))) {
		/* Less than one instruction a loop. A guest's nanosecond is one, on any of its
		 * CPUs. */
		failure = EMPTY_LOOP;
	} else {
		add_tree(test, &tree);
		writer_begin(&side->file, slice->type);
		writer_fields(&side->file, slice);
		writer_fields(&side->file, &window);
		writer_end(&side->file);
	}
	call_tree_free(&tree);
	return failure;
}
