#include "measure/target/line_tables.h"

#include "base/child.h"
#include "base/digest.h"
#include "base/files.h"
#include "base/io.h"
#include "base/source.h"
#include "base/table.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define FILE_OF_START_KERNEL "init/main.c"

struct line_tables {
	char *vmlinux;
	uint64_t start_kernel;
	char *top; /* with a slash at its end; NULL until it is known */
	struct kernel_code code;
	size_t written;
	struct table places;    /* by a digest and the caller */
	struct table addresses; /* their positions in the next */
	uint32_t *place_of;
};

struct line_tables *line_tables_open(const char *vmlinux, uint64_t start_kernel)
{
	struct line_tables *const tables = allocate(1, sizeof *tables);

	tables->vmlinux = text_copy(vmlinux);
	tables->start_kernel = start_kernel;
	return tables;
}

/* Drops each ./, and each ../ with the folder before it. */
static void straighten(char *path)
{
	char *const first = path + (path[0] == '/');
	char *end = first;

	for (const char *part = first; *part != '\0'; part += strspn(part, "/")) {
		const size_t length = strcspn(part, "/");

		if (text_starts_with(part, "../") && end > first && end[-2] != '.') {
			for (end--; end > first && end[-1] != '/';)
				end--;
		} else if (!text_starts_with(part, "./")) {
			const size_t size = length + (part[length] == '/');

			memmove(end, part, size);
			end += size;
		}
		part += length;
	}
	*end = '\0';
}

/* `location` is "FILE:LINE", and may be followed by a remark. */
static uint32_t place_for(struct line_tables *tables, char *function, char *location,
			  uint32_t caller)
{
	char *const colon = strrchr(location, ':');
	const uint32_t line = colon != NULL ? (uint32_t)strtoul(colon + 1, NULL, 10) : 0;
	uint64_t digest = line;

	if (line == 0)
		return caller;
	*colon = '\0';
	straighten(location);
	if (tables->top == NULL && text_ends_with(location, FILE_OF_START_KERNEL))
		tables->top = text_format(
			"%.*s", (int)(strlen(location) - strlen(FILE_OF_START_KERNEL)), location);
	if (tables->top != NULL && text_starts_with(location, tables->top))
		location += strlen(tables->top);
	function[strcspn(function, ".")] = '\0';
	digest_add_text(&digest, location);
	digest_add_text(&digest, function);
	digest_add_number(&digest, line);

	const size_t place = table_position(&tables->places, digest, caller) + 1;

	return place < tables->code.place_count
		       ? (uint32_t)place
		       : code_add_place(&tables->code,
					(struct place){location, function, line, caller});
}

/* For each address it prints that, and then a function and a location for each level, from the
 * innermost. */
static size_t read_answers(struct line_tables *tables, struct source *answers, size_t first)
{
	size_t next = first;

	for (bool has_more = source_next(answers); has_more && next < tables->addresses.count;
	     next++) {
		struct words levels = {0};

		while ((has_more = source_next(answers)) &&
		       !text_starts_with(answers->line.text, "0x"))
			words_add(&levels, answers->line.text);
		for (size_t i = levels.count; i >= 2; i -= 2)
			tables->place_of[next] =
				place_for(tables, levels.list[i - 2], levels.list[i - 1],
					  tables->place_of[next]);
		words_free(&levels);
	}
	return next;
}

static void ask_for(struct line_tables *tables, uint64_t address, struct bytes *questions)
{
	size_t known = tables->addresses.count;
	char line[24];

	if (table_position(&tables->addresses, address, 0) < known)
		return;
	*APPEND(tables->place_of, known) = NO_PLACE;
	snprintf(line, sizeof line, "%" PRIx64 "\n", address);
	bytes_add_text(questions, line);
}

static void replace_by_place(struct line_tables *tables, uint64_t *at)
{
	*at = tables->place_of[table_find(&tables->addresses, *at, 0)];
}

/* Asks for each address that is new, or without `questions` replaces it. */
static void visit(struct line_tables *tables, struct call_tree *tree, struct bytes *questions)
{
	const struct shared_list *const lines = &tree->shared[SHARED_LINE];
	const size_t shared = lines->count + tree->shared[SHARED_LOCK].count;

	for (size_t i = 0; i < shared + tree->site_count; i++) {
		uint64_t *const at = i < lines->count ? &lines->items[i].at
				     : i < shared
					     ? &tree->shared[SHARED_LOCK].items[i - lines->count].at
					     : &tree->sites[i - shared].at;

		if (questions != NULL)
			ask_for(tables, *at, questions);
		else
			replace_by_place(tables, at);
	}
}

bool line_tables_resolve(struct line_tables *tables, struct call_tree *const *trees, size_t count)
{
	const char *const words[] = {"addr2line", "--addresses",   "--functions", "--inlines",
				     "-e",        tables->vmlinux, NULL};
	const size_t first = tables->addresses.count;
	struct bytes questions = {0};
	struct error error = {0};
	char cause[CAUSE_BYTES];
	int status = 0;

	ask_for(tables, tables->start_kernel, &questions);
	for (size_t i = 0; i < count; i++)
		visit(tables, trees[i], &questions);

	int input = scratch_file_with(questions.data, questions.size, &error);
	struct source *const answers =
		questions.size > 0 && input >= 0
			? source_from(child_capture((struct child_plan){words, .input = input,
									.prepare = lead_own_group},
						    &status, cause, &error),
				      words[0], UINT64_MAX, &error)
			: NULL;
	const size_t answered = answers != NULL ? read_answers(tables, answers, first) : first;

	for (size_t i = 0; i < count; i++) {
		visit(tables, trees[i], NULL);
		call_tree_merge_sites(trees[i]);
	}
	source_close(answers);
	close_once(&input);
	free(questions.data);
	return status == 0 && answered == tables->addresses.count;
}

void line_tables_write_places(struct line_tables *tables, struct writer *out)
{
	code_write_places(&tables->code, tables->written, out);
	tables->written = tables->code.place_count;
}

void line_tables_close(struct line_tables *tables)
{
	if (tables == NULL)
		return;
	code_free(&tables->code);
	table_free(&tables->places);
	table_free(&tables->addresses);
	free(tables->place_of);
	free(tables->top);
	free(tables->vmlinux);
	free(tables);
}
