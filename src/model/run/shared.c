#include "model/run/shared.h"

#include "base/number.h"
#include "base/text.h"

#include <stdlib.h>

static const struct {
	const char *type;
	const char *writers;
	const char *figures[SHARED_FIGURES];
} KEYS[SHARING_KINDS] = {
	{"line", "writers", {"transfers", "true", "hottest", NULL}},
	{"lock", "takers", {"transfers", "takes", "hottest", "held"}},
};

static void add_copy(struct shared_list *list, struct shared item)
{
	item.variables = text_copy(item.variables);
	item.writers = text_copy(item.writers);
	item.readers = text_copy(item.readers);
	*APPEND(list->items, list->count) = item;
}

void call_tree_take_shared(struct call_tree *tree, struct record *line_or_lock)
{
	struct record *const record = line_or_lock;
	const enum sharing_kind kind = record_is(record, "lock") ? SHARED_LOCK : SHARED_LINE;
	const uint64_t transfers = record_within(record, "transfers", 1, MOST_COUNTED);
	struct shared item = {.figures = {transfers, [SHARED_HOTTEST] = transfers}};

	item.figures[SHARED_TRUE] = record_within(record, KEYS[kind].figures[SHARED_TRUE], 0,
						  kind == SHARED_LINE ? transfers : MOST_COUNTED);
	if (record_find(record, "hottest") != NULL)
		item.figures[SHARED_HOTTEST] = record_within(record, "hottest", 1, transfers);
	if (kind == SHARED_LOCK)
		item.figures[SHARED_HELD] = record_within(record, "held", 0, MOST_COUNTED);
	if (record_find(record, "at") != NULL)
		item.at = record_whole(record, "at");
	item.variables = text_copy(record_find(record, "variables"));
	item.writers = text_copy(record_find(record, KEYS[kind].writers));
	item.readers = text_copy(record_find(record, "readers"));
	*APPEND(tree->shared[kind].items, tree->shared[kind].count) = item;
}

static void item_free(struct shared *item)
{
	free(item->variables);
	free(item->writers);
	free(item->readers);
}

/* Of those that are alike, the busiest comes first. */
static int by_names(const void *left, const void *right)
{
	const struct shared *const first = left;
	const struct shared *const second = right;
	const int order = text_equal(first->variables, second->variables)
				  ? text_order(first->writers, second->writers)
				  : text_order(first->variables, second->variables);

	return order != 0 ? order
			  : (first->figures[SHARED_TRANSFERS] < second->figures[SHARED_TRANSFERS]) -
				    (first->figures[SHARED_TRANSFERS] >
				     second->figures[SHARED_TRANSFERS]);
}

static void merge(struct shared_list *list, bool is_one_slice)
{
	struct shared *kept = list->items;

	if (list->count == 0)
		return;
	qsort(list->items, list->count, sizeof *list->items, by_names);
	for (struct shared *item = kept + 1; item < list->items + list->count; item++) {
		if (!text_equal(kept->variables, item->variables) ||
		    !text_equal(kept->writers, item->writers)) {
			*++kept = *item;
			continue;
		}
		for (enum shared_figure figure = 0; figure < SHARED_FIGURES; figure++)
			kept->figures[figure] =
				is_one_slice && figure >= SHARED_HOTTEST
					? greatest(kept->figures[figure], item->figures[figure])
					: kept->figures[figure] + item->figures[figure];
		item_free(item);
	}
	list->count = (size_t)(kept + 1 - list->items);
}

void call_tree_merge_alike(struct call_tree *tree)
{
	for (enum sharing_kind kind = 0; kind < SHARING_KINDS; kind++)
		merge(&tree->shared[kind], true);
}

void shared_add(struct call_tree *sum, const struct call_tree *part)
{
	for (enum sharing_kind kind = 0; kind < SHARING_KINDS; kind++) {
		for (size_t i = 0; i < part->shared[kind].count; i++)
			add_copy(&sum->shared[kind], part->shared[kind].items[i]);
		merge(&sum->shared[kind], false);
	}
}

void shared_write(const struct call_tree *tree, struct writer *out)
{
	for (enum sharing_kind kind = 0; kind < SHARING_KINDS; kind++) {
		for (size_t i = 0; i < tree->shared[kind].count; i++) {
			const struct shared *const item = &tree->shared[kind].items[i];

			writer_begin(out, KEYS[kind].type);
			for (enum shared_figure figure = 0;
			     figure < SHARED_FIGURES && KEYS[kind].figures[figure] != NULL;
			     figure++)
				writer_whole(out, KEYS[kind].figures[figure],
					     item->figures[figure]);
			if (item->at != 0)
				writer_whole(out, "at", item->at);
			writer_text(out, "variables", item->variables);
			writer_text(out, KEYS[kind].writers, item->writers);
			writer_text(out, "readers", item->readers);
			writer_end(out);
		}
	}
}

void shared_free(struct call_tree *tree)
{
	for (enum sharing_kind kind = 0; kind < SHARING_KINDS; kind++) {
		for (size_t i = 0; i < tree->shared[kind].count; i++)
			item_free(&tree->shared[kind].items[i]);
		free(tree->shared[kind].items);
	}
}
