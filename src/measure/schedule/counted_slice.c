#include "measure/schedule/internal.h"

#include "base/number.h"
#include "base/text.h"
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

static void write_slice(struct writer *file, const struct side_test *test,
			const struct record *whole)
{
	writer_begin(file, whole->type);
	for (const struct field *field = whole->fields; field < whole->fields + whole->field_count;
	     field++)
		writer_text(file, field->key,
			    text_equal(field->key, "test") ? test->name : field->value);
	writer_end(file);
}

static const char *take_figures(struct side *side, struct side_test *test, struct record *whole)
{
	const double loops = record_real(whole, "loops");
	double counts[COUNTS];
	double costs[METRICS];

	read_counted_slice(whole, test->mode->metric, counts, costs);
	if (loops > counts[METRIC_INSTRUCTIONS])
		return EMPTY_LOOP;
	for (enum metric metric = 0; metric < METRICS && test->now.samples < MOST_COUNTED_SAMPLES;
	     metric++)
		test->costs[metric][test->now.samples] =
			costs[metric] / loops + METRIC_TABLE[metric].floor;
	test->instructions += counts[METRIC_INSTRUCTIONS];
	write_slice(&side->file, test, whole);
	return NULL;
}

const char *take_counted_slice(struct side *side, struct side_test *test, struct record *slice)
{
	struct call_tree tree = {.slices = 1};
	struct record whole = *slice;
	struct record window;
	const char *failure = NULL;

	if (!plugin_read_slice(side->link->plugin, &tree, &test->entered, &window) ||
	    slice->field_count + window.field_count > RECORD_MAX_FIELDS) {
		link_fail_by_us(side->link, text_copy("the plugin's counts were lost (is the "
						      "folder for temporary files full?)"));
	} else if ((failure = record_find(&window, RECORD_TEXT_KEY)) == NULL) {
		/* Waiting for an emulated disk, or for a peer's fixed time to pass, is no cost. */
		const bool counts_waiting =
			!has_disk(side->target->guest.file_system) && !test->is_peer;

		for (size_t i = 0; i < window.field_count; i++)
			if (counts_waiting || !text_equal(window.fields[i].key, "executed"))
				whole.fields[whole.field_count++] = window.fields[i];
		failure = take_figures(side, test, &whole);
		if (failure == NULL)
			add_tree(test, &tree);
	}
	call_tree_free(&tree);
	return failure;
}
