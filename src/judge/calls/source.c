/* The source lines in which two sides differ. A patch shifts their numbers, so each function's
 * lines are aligned first. */
#include "judge/calls/internal.h"

#include "base/number.h"
#include "base/text.h"

#include <assert.h>
#include <math.h>
#include <string.h>

/* A function with more lines than the first is aligned in pieces. */
enum { MOST_ALIGNED = 2000, MOST_DIFFERENCES = 50 };

static const double LEAST_DIFFERENCE = 0.05;

/* Where the counts cannot tell two alignments apart, the numbers do. */
static const double PRICE_OF_A_SHIFT = 1e-3;

/* A line of one side. */
struct entry {
	const struct place *place;
	const struct diff_line *in_diff; /* NULL if the diff leaves its file alone */
	bool is_near_edit;               /* in a function that the diff has changed */
	double own;
	double inclusive;
};

struct entries {
	struct entry *items;
	size_t count;
};

static int by_function(const struct entry *first, const struct entry *second)
{
	const int order = strcmp(first->place->file, second->place->file);

	return order != 0 ? order : strcmp(first->place->function, second->place->function);
}

static int by_line(const void *left, const void *right)
{
	const struct entry *const first = left;
	const struct entry *const second = right;

	if (by_function(first, second) != 0)
		return by_function(first, second);
	return (first->place->line > second->place->line) -
	       (first->place->line < second->place->line);
}

static bool is_edited(const struct entry *entry)
{
	return entry != NULL && entry->in_diff != NULL && entry->in_diff->sign != ' ';
}

static void add_site(struct entries *entries, const struct call_tree *tree, const struct site *site,
		     double runs, const struct diff *diff, int side)
{
	const struct place *const telling = code_telling_place(tree->code, (uint32_t)site->at);

	for (uint32_t number = (uint32_t)site->at; number != NO_PLACE;
	     number = tree->code->places[number].caller) {
		const struct place *const place = &tree->code->places[number];
		const struct entry entry = {
			place,
			diff_line_at(diff_file_named(diff, side, place->file), side, place->line),
			false, place == telling ? call_tree_per_loop(tree, site->count) / runs : 0,
			call_tree_per_loop(tree, site->count + site->below) / runs};

		if (entry.inclusive > 0 &&
		    (is_edited(&entry) || code_telling_place(tree->code, number) == place))
			*APPEND(entries->items, entries->count) = entry;
	}
}

static struct entries entries_of(const struct trees *trees, const struct diff *diff, int side)
{
	struct entries entries = {0};
	struct words edited = {0};
	size_t kept = 0;

	for (size_t i = 0; i < trees->count; i++)
		for (size_t j = 0; j < trees->items[i]->site_count; j++)
			add_site(&entries, trees->items[i], &trees->items[i]->sites[j],
				 (double)trees->count, diff, side);
	if (entries.count > 0)
		qsort(entries.items, entries.count, sizeof *entries.items, by_line);
	for (size_t i = 0; i < entries.count; i++) {
		if (kept == 0 || by_line(&entries.items[kept - 1], &entries.items[i]) != 0) {
			entries.items[kept++] = entries.items[i];
			continue;
		}
		entries.items[kept - 1].own += entries.items[i].own;
		entries.items[kept - 1].inclusive += entries.items[i].inclusive;
	}
	entries.count = kept;
	if (diff != NULL)
		diff_name_functions(diff, &edited);
	words_sort_unique(&edited);
	for (struct entry *entry = entries.items; entry < entries.items + kept; entry++)
		entry->is_near_edit =
			entry->in_diff != NULL &&
			words_find_sorted(&edited, entry->place->function) != SIZE_MAX;
	words_free(&edited);
	return entries;
}

/* One of the two may be NULL. */
static void add_line(struct explanation *explanation, const struct entry *const entries[SIDES],
		     bool is_inclusive)
{
	const struct entry *const named = entries[NEW] != NULL ? entries[NEW] : entries[OLD];

	assert(named != NULL);

	const struct place *const place = named->place;
	struct source_count line = {.line = place->line,
				    .is_in_diff = is_edited(named),
				    .is_near_edit = named->is_near_edit};

	if (entries[NEW] == NULL && named->in_diff != NULL && !line.is_in_diff)
		line.line = named->in_diff->numbers[NEW];
	else
		line.is_removed = entries[NEW] == NULL;
	for (int side = OLD; side < SIDES; side++)
		if (entries[side] != NULL)
			line.figures[side] = is_inclusive || line.is_in_diff || line.is_near_edit
						     ? entries[side]->inclusive
						     : entries[side]->own;
	if (fabs(difference_of(line.figures)) < LEAST_DIFFERENCE)
		return;
	line.file = text_copy(place->file);
	line.function = text_copy(place->function);
	*APPEND(explanation->source, explanation->source_count) = line;
}

/* The root makes one large difference cheaper than two that add up to it. */
static double price_of_match(const struct entry *old, const struct entry *new, bool has_diff)
{
	const bool is_shifted = old->place->line != new->place->line;

	if (has_diff && !(is_edited(old) && is_edited(new)) &&
	    (old->in_diff != new->in_diff || (old->in_diff == NULL && is_shifted)))
		return INFINITY;
	return sqrt(fabs(old->inclusive - new->inclusive)) + PRICE_OF_A_SHIFT * is_shifted;
}

/* With no diff, a line that one side of a function lacks is taken for the patch's own. */
static void align(struct explanation *explanation, struct entries old, struct entries new,
		  bool has_diff)
{
	const size_t width = new.count + 1;
	const bool gaps_are_edits = !has_diff && old.count > 0 && new.count > 0;
	double *const prices = allocate((old.count + 1) * width, sizeof *prices);
	enum move { MATCH, SKIP_OLD, SKIP_NEW, MOVES };
	uint8_t *const moves = allocate((old.count + 1) * width, 1);

	for (size_t cell = (old.count + 1) * width - 1; cell-- > 0;) {
		const size_t i = cell / width;
		const size_t j = cell % width;
		const double choices[MOVES] = {
			i < old.count && j < new.count
				? prices[cell + width + 1] +
					  price_of_match(&old.items[i], &new.items[j], has_diff)
				: INFINITY,
			i < old.count ? prices[cell + width] + sqrt(old.items[i].inclusive)
				      : INFINITY,
			j < new.count ? prices[cell + 1] + sqrt(new.items[j].inclusive) : INFINITY};

		for (enum move move = MATCH; move < MOVES; move++)
			if (choices[move] < choices[moves[cell]])
				moves[cell] = (uint8_t)move;
		prices[cell] = choices[moves[cell]];
	}
	for (size_t i = 0, j = 0; i < old.count || j < new.count;) {
		const enum move move = moves[i * width + j];
		const struct entry *const entries[SIDES] = {
			move != SKIP_NEW ? &old.items[i++] : NULL,
			move != SKIP_OLD ? &new.items[j++] : NULL};

		add_line(explanation, entries, move != MATCH && gaps_are_edits);
	}
	free(moves);
	free(prices);
}

/* Takes the lines of that function off the front. */
static struct entries take_function(struct entries *rest, const struct entry *member)
{
	struct entries function = {rest->items, 0};

	while (function.count < least(rest->count, MOST_ALIGNED) &&
	       by_function(&rest->items[function.count], member) == 0)
		function.count++;
	if (function.count > 0)
		*rest = (struct entries){rest->items + function.count,
					 rest->count - function.count};
	return function;
}

static int order_of(const struct source_count *first, const struct source_count *second,
		    double direction)
{
	const double sizes[] = {direction * difference_of(first->figures),
				direction * difference_of(second->figures)};
	const int lead = (sizes[1] > 0) * (second->is_in_diff ? 2 : second->is_near_edit) -
			 (sizes[0] > 0) * (first->is_in_diff ? 2 : first->is_near_edit);

	if (lead != 0 || sizes[0] != sizes[1])
		return lead != 0 ? lead : (sizes[0] < sizes[1]) - (sizes[0] > sizes[1]);
	return text_equal(first->file, second->file)
		       ? (first->line > second->line) - (first->line < second->line)
		       : strcmp(first->file, second->file);
}

static int most_grown_first(const void *left, const void *right)
{
	return order_of(left, right, 1);
}

static int most_shrunk_first(const void *left, const void *right)
{
	return order_of(left, right, -1);
}

void explain_source(const struct trees sides[SIDES], struct explanation *explanation,
		    double direction, const struct diff *diff)
{
	explanation->has_line_tables =
		sides[NEW].items[0]->site_count > 0 &&
		(sides[OLD].count == 0 || sides[OLD].items[0]->site_count > 0);
	if (!explanation->has_line_tables)
		return;
	explanation->source_metric = sides[NEW].items[0]->metric;
	for (int side = OLD; side < SIDES; side++)
		for (size_t i = 0; i < sides[side].count; i++)
			explanation->source_change +=
				(side == NEW ? 1 : -1) *
				call_tree_per_loop(sides[side].items[i],
						   call_tree_total(sides[side].items[i])) /
				(double)sides[side].count;

	const struct entries all[SIDES] = {entries_of(&sides[OLD], diff, OLD),
					   entries_of(&sides[NEW], diff, NEW)};

	for (struct entries old = all[OLD], new = all[NEW]; old.count + new.count > 0;) {
		const struct entry *const next =
			old.count == 0 || (new.count > 0 && by_function(new.items, old.items) < 0)
				? new.items
				: old.items;

		align(explanation, take_function(&old, next), take_function(&new, next),
		      diff != NULL && diff->is_known);
	}
	if (explanation->source_count > 0)
		qsort(explanation->source, explanation->source_count, sizeof *explanation->source,
		      direction > 0 ? most_grown_first : most_shrunk_first);
	while (sides[OLD].count > 0 && explanation->source_count > MOST_DIFFERENCES) {
		free(explanation->source[--explanation->source_count].file);
		free(explanation->source[explanation->source_count].function);
	}
	free(all[OLD].items);
	free(all[NEW].items);
}
