#include "model/run/code.h"

#include "base/number.h"
#include "base/text.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LIST_BYTES = 2000, LONGEST_NAME = 1000, ITEM_PARTS = 3 };

static const char *kept_name(struct kernel_code *code, const char *name, const char *last)
{
	if (name == NULL || text_equal(name, last))
		return last;
	words_add(&code->names, name);
	return code->names.list[code->names.count - 1];
}

uint32_t code_add_place(struct kernel_code *code, struct place place)
{
	if (code->place_count == 0)
		*APPEND(code->places, code->place_count) = (struct place){"", .function = ""};
	place.file = kept_name(code, place.file, code->places[code->place_count - 1].file);
	place.function =
		kept_name(code, place.function, code->places[code->place_count - 1].function);
	*APPEND(code->places, code->place_count) = place;
	return (uint32_t)code->place_count - 1;
}

static bool is_primitive(const char *file)
{
	static const char *const PATTERNS[] = {
		"arch/*/include/*",         "include/asm-generic/*",
		"include/linux/atomic/*",   "include/linux/*spinlock*.h",
		"include/linux/rwlock*.h",  "include/linux/seqlock.h",
		"include/linux/refcount.h", "include/linux/list*.h",
		"include/linux/rcupdate.h", "include/linux/fortify-string.h"};

	for (size_t i = 0; i < COUNT_OF(PATTERNS) && text_ends_with(file, ".h"); i++)
		if (fnmatch(PATTERNS[i], file, 0) == 0)
			return true;
	return false;
}

const struct place *code_telling_place(const struct kernel_code *code, uint32_t place)
{
	while (code->places[place].caller != NO_PLACE && is_primitive(code->places[place].file))
		place = code->places[place].caller;
	return &code->places[place];
}

static bool are_alike(const struct function_code *old, const struct function_code *new)
{
	return old->instructions == new->instructions &&
	       (old->data == new->data || old->data == 0 || new->data == 0);
}

struct words code_differences(const struct kernel_code *old, const struct kernel_code *new)
{
	struct words names = {0};

	if (old->function_count == 0 || new->function_count == 0)
		return names;
	for (size_t i = 0, j = 0; i < old->function_count || j < new->function_count;) {
		const int order = i == old->function_count ? 1
				  : j == new->function_count
					  ? -1
					  : strcmp(old->functions[i].name, new->functions[j].name);

		if (order != 0 || !are_alike(&old->functions[i], &new->functions[j]))
			words_add(&names,
				  order < 0 ? old->functions[i].name : new->functions[j].name);
		i += order <= 0;
		j += order >= 0;
	}
	return names;
}

struct list {
	const char *type; /* of its records */
	const char *test; /* or NULL */
	struct bytes held;
};

/* Takes over `item`. Many go into one record, and NULL closes the last. */
static void write_item(struct list *list, char *item, struct writer *out)
{
	struct bytes *const held = &list->held;

	if (item != NULL) {
		bytes_add_text(held, item);
		bytes_add_text(held, ",");
	}
	if (held->size > (item != NULL ? LIST_BYTES : 0)) {
		held->data[held->size - 1] = '\0';
		writer_begin(out, list->type);
		writer_text(out, "test", list->test);
		writer_text(out, "list", (const char *)held->data);
		writer_end(out);
		free(held->data);
		*held = (struct bytes){0};
	}
	free(item);
}

void code_write_functions(const struct kernel_code *code, struct writer *out)
{
	struct list list = {.type = "functions"};

	for (size_t i = 0; i < code->function_count; i++)
		if (strlen(code->functions[i].name) < LONGEST_NAME &&
		    strpbrk(code->functions[i].name, ",:") == NULL)
			write_item(&list,
				   text_format("%s:%" PRIu32 ":%" PRIu32, code->functions[i].name,
					       code->functions[i].instructions,
					       code->functions[i].data),
				   out);
	write_item(&list, NULL, out);
}

void code_write_places(const struct kernel_code *code, size_t first, struct writer *out)
{
	for (size_t i = greatest(first, 1); i < code->place_count; i++) {
		const struct place *const place = &code->places[i];

		writer_begin(out, "place");
		writer_whole(out, "line", place->line);
		if (place->caller != NO_PLACE)
			writer_whole(out, "caller", place->caller);
		writer_text(out, "file", place->file != place[-1].file ? place->file : NULL);
		writer_text(out, "function",
			    place->function != place[-1].function ? place->function : NULL);
		writer_end(out);
	}
}

void code_write_entered(const struct words *names, const char *test, struct writer *out)
{
	struct list list = {"entered", .test = test};

	for (size_t i = 0; i < names->count; i++)
		write_item(&list, text_copy(names->list[i]), out);
	write_item(&list, NULL, out);
}

void code_write_sites(const struct call_tree *tree, struct writer *out)
{
	struct list list = {.type = "sites"};

	for (const struct site *site = tree->sites; site < tree->sites + tree->site_count; site++)
		if (site->at != NO_PLACE)
			write_item(&list,
				   text_format("%" PRIu64 ":%" PRIu64 ":%" PRIu64, site->at,
					       site->count, site->below),
				   out);
	write_item(&list, NULL, out);
}

/* Cuts the next TEXT:NUMBER:NUMBER off the list. Gives its text, or NULL if it is malformed. */
static const char *next_item(char **list, uint64_t numbers[ITEM_PARTS], uint64_t most)
{
	const char *const text = *list;

	for (size_t i = 0; i < ITEM_PARTS; i++) {
		char *const part = *list;
		const size_t length = strcspn(part, i + 1 < ITEM_PARTS ? ":" : ",");

		*list += length + (part[length] != '\0');
		part[length] = '\0';
		if (i > 0 && (!parse_whole(part, &numbers[i]) || numbers[i] > most))
			return NULL;
	}
	return text;
}

void code_take_functions(struct kernel_code *code, struct record *record)
{
	char *const list = text_copy(record_text(record, "list"));
	uint64_t numbers[ITEM_PARTS];

	for (char *rest = list; *rest != '\0' && record->bad_key == NULL;) {
		const char *const name = next_item(&rest, numbers, UINT32_MAX);

		if (name == NULL ||
		    (code->function_count > 0 &&
		     strcmp(code->functions[code->function_count - 1].name, name) >= 0))
			record->bad_key = "list";
		else
			*APPEND(code->functions, code->function_count) = (struct function_code){
				text_copy(name), (uint32_t)numbers[1], (uint32_t)numbers[2]};
	}
	free(list);
}

void code_take_entered(struct kernel_code *code, struct record *record)
{
	*APPEND(code->entered, code->entered_count) =
		(struct entered){text_copy(record_find(record, "test")),
				 words_between(record_text(record, "list"), ",")};
}

static size_t depth_of(const struct kernel_code *code, uint32_t place)
{
	size_t depth = 0;

	for (; place != NO_PLACE; place = code->places[place].caller)
		depth++;
	return depth;
}

void code_take_place(struct kernel_code *code, struct record *record)
{
	const struct place place = {
		record_find(record, "file"), record_find(record, "function"),
		(uint32_t)record_within(record, "line", 0, UINT32_MAX),
		record_find(record, "caller") != NULL
			? (uint32_t)record_within(record, "caller", 1,
						  greatest(code->place_count, 1) - 1)
			: NO_PLACE};

	if (record->bad_key == NULL && depth_of(code, place.caller) >= MOST_CALL_DEPTH)
		record->bad_key = "caller";
	if (record->bad_key == NULL)
		code_add_place(code, place);
}

void code_take_sites(const struct kernel_code *code, struct call_tree *tree, struct record *record)
{
	char *const list = text_copy(record_text(record, "list"));
	uint64_t numbers[ITEM_PARTS];

	for (char *rest = list; *rest != '\0' && record->bad_key == NULL;) {
		const char *const place = next_item(&rest, numbers, MOST_COUNTED);

		if (place == NULL || !parse_whole(place, &numbers[0]) || numbers[0] == NO_PLACE ||
		    numbers[0] >= code->place_count)
			record->bad_key = "list";
		else
			*APPEND(tree->sites, tree->site_count) =
				(struct site){numbers[0], numbers[1], numbers[2]};
	}
	free(list);
}

void code_free(struct kernel_code *code)
{
	for (size_t i = 0; i < code->function_count; i++)
		free(code->functions[i].name);
	free(code->functions);
	free(code->places);
	words_free(&code->names);
	for (size_t i = 0; i < code->entered_count; i++) {
		free(code->entered[i].test);
		words_free(&code->entered[i].functions);
	}
	free(code->entered);
	*code = (struct kernel_code){0};
}
