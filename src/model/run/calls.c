#include "model/run/calls.h"

#include "base/digest.h"
#include "base/text.h"
#include "model/run/shared.h"

#include <stdlib.h>
#include <string.h>

size_t call_tree_append(struct call_tree *tree, size_t parent, const char *name)
{
	if (tree->count == 0)
		*APPEND(tree->calls, tree->count) = (struct call){0};

	const struct call child = {text_copy(name), parent,
				   .sibling = tree->calls[parent].first_child,
				   .depth = tree->calls[parent].depth + 1};

	*APPEND(tree->calls, tree->count) = child;
	return tree->calls[parent].first_child = tree->count - 1;
}

/* A digital search tree: a hash of the name picks each fork, which keeps the tree shallow. */
size_t call_tree_child(struct call_tree *tree, size_t parent, const char *name)
{
	uint64_t hash = 0;
	size_t holder = parent;
	size_t fork = 2;

	digest_add_text(&hash, name);
	while (tree->count > 0 && tree->calls[holder].forks[fork] != CALL_ROOT) {
		holder = tree->calls[holder].forks[fork];
		if (strcmp(tree->calls[holder].name, name) == 0)
			return holder;
		hash *= UINT64_C(0x9e3779b97f4a7c15);
		fork = (size_t)(hash >> 63);
	}

	const size_t child = call_tree_append(tree, parent, name);

	return tree->calls[holder].forks[fork] = child;
}

static void add_figures(struct call *sum, const struct call *part)
{
	sum->count += part->count;
	sum->calls += part->calls;
	for (enum metric metric = 0; metric < COUNTS; metric++)
		sum->counts[metric] += part->counts[metric];
	sum->spread += part->spread;
}

static uint64_t figure_or_zero(struct record *record, const char *key)
{
	return record_find(record, key) != NULL ? record_within(record, key, 0, MOST_COUNTED) : 0;
}

void call_tree_take_call(struct call_tree *tree, struct call_reader *reader, struct record *record)
{
	const uint64_t number = record_within(record, "parent", 0, reader->count);
	const char *const name = record_text(record, "name");
	struct call figures = {.count = figure_or_zero(record, "count"),
			       .calls = figure_or_zero(record, "calls"),
			       .spread = figure_or_zero(record, "spread")};

	for (enum metric metric = 0; metric < COUNTS; metric++)
		figures.counts[metric] = figure_or_zero(record, METRIC_TABLE[metric].name);
	if (record->bad_key != NULL)
		return;

	const size_t parent = number > 0 ? reader->positions[number - 1] : CALL_ROOT;
	/* What lies deeper is booked to the deepest caller. */
	const size_t position = parent != CALL_ROOT && tree->calls[parent].depth == MOST_CALL_DEPTH
					? parent
					: call_tree_child(tree, parent, name);

	add_figures(&tree->calls[position], &figures);
	*APPEND(reader->positions, reader->count) = position;
}

void call_tree_take_site(struct call_tree *tree, struct record *record)
{
	static const char DIGITS[] = "0123456789abcdef";
	const char *steps = record_find(record, "steps");
	struct site site = {record_whole(record, "at"), figure_or_zero(record, "count"),
			    figure_or_zero(record, "below")};

	*APPEND(tree->sites, tree->site_count) = site;
	for (; steps != NULL && *steps != '\0' && strchr(DIGITS, *steps) != NULL; steps++) {
		site.at += (uint64_t)(strchr(DIGITS, *steps) - DIGITS);
		*APPEND(tree->sites, tree->site_count) = site;
	}
}

static int by_site(const void *left, const void *right)
{
	const uint64_t first = ((const struct site *)left)->at;
	const uint64_t second = ((const struct site *)right)->at;

	return (first > second) - (first < second);
}

void call_tree_merge_sites(struct call_tree *tree)
{
	struct site *kept = tree->sites;

	if (tree->site_count == 0)
		return;
	qsort(tree->sites, tree->site_count, sizeof *tree->sites, by_site);
	for (const struct site *site = kept + 1; site < tree->sites + tree->site_count; site++) {
		if (site->at != kept->at) {
			*++kept = *site;
			continue;
		}
		kept->count += site->count;
		kept->below += site->below;
	}
	tree->site_count = (size_t)(kept + 1 - tree->sites);
}

void call_tree_add(struct call_tree *sum, const struct call_tree *part)
{
	size_t *const positions = allocate(part->count, sizeof *positions);

	for (size_t i = 1; i < part->count; i++) {
		positions[i] =
			call_tree_child(sum, positions[part->calls[i].parent], part->calls[i].name);
		add_figures(&sum->calls[positions[i]], &part->calls[i]);
	}
	shared_add(sum, part);
	for (size_t i = 0; i < part->site_count; i++)
		*APPEND(sum->sites, sum->site_count) = part->sites[i];
	call_tree_merge_sites(sum);
	sum->loops += part->loops;
	sum->slices += part->slices;
	free(positions);
}

uint64_t call_tree_total(const struct call_tree *tree)
{
	uint64_t total = 0;

	for (size_t i = 0; i < tree->count; i++)
		total += tree->calls[i].count;
	return total;
}

static void write_unless_zero(struct writer *out, const char *key, uint64_t value)
{
	if (value > 0)
		writer_whole(out, key, value);
}

void call_tree_write(const struct call_tree *tree, const char *test, struct writer *out)
{
	for (size_t i = 1; i < tree->count; i++) {
		const struct call *const call = &tree->calls[i];

		writer_begin(out, "call");
		writer_whole(out, "parent", call->parent);
		write_unless_zero(out, "count", call->count);
		write_unless_zero(out, "calls", call->calls);
		for (enum metric metric = 0; metric < COUNTS; metric++)
			write_unless_zero(out, METRIC_TABLE[metric].name, call->counts[metric]);
		write_unless_zero(out, "spread", call->spread);
		writer_text(out, "name", call->name);
		writer_end(out);
	}
	shared_write(tree, out);
	writer_simple(out, "tree", "test", test);
}

void call_tree_free(struct call_tree *tree)
{
	for (size_t i = 0; i < tree->count; i++)
		free(tree->calls[i].name);
	shared_free(tree);
	free(tree->sites);
	free(tree->calls);
	*tree = (struct call_tree){0};
}
