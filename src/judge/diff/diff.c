#include "judge/diff/diff.h"

#include "base/text.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { CONTEXT_LINES = 3 };

/* Or anything else that is no part of the kernel. */
static bool is_document(const char *path)
{
	static const char *const PATTERNS[] = {
		"Documentation/*", "LICENSES/*", "samples/*", "tools/testing/*", "tools/perf/*",
		"*.rst",           "*.md",       "*README*",  "*TODO",           "MAINTAINERS",
		"CREDITS",         "COPYING",    ".mailmap",  "*.gitignore"};

	for (size_t i = 0; i < COUNT_OF(PATTERNS); i++)
		if (fnmatch(PATTERNS[i], path, 0) == 0)
			return true;
	return false;
}

static bool are_equal_but_for_spaces(const char *first, const char *second)
{
	for (;; first++, second++) {
		first += strspn(first, " ");
		second += strspn(second, " ");
		if (*first != *second || *first == '\0')
			return *first == *second;
	}
}

/* Gives where the hunk ends. A line that is on both sides changes if a comment closes over it. */
static size_t mark_hunk(struct diff_file *file, size_t first, char **const tokens[SIDES])
{
	struct bytes texts[SIDES] = {{0}};
	size_t end = first + 1;

	while (file->lines[first].sign != ' ' && end < file->count && file->lines[end].sign != ' ')
		end++;
	for (int side = OLD; side < SIDES; side++) {
		for (size_t i = first; i < end; i++)
			bytes_add_text(&texts[side],
				       tokens[side][i] != NULL ? tokens[side][i] : "");
		bytes_add(&texts[side], "", 1);
	}
	if (!are_equal_but_for_spaces((char *)texts[OLD].data, (char *)texts[NEW].data))
		for (size_t i = first; i < end; i++)
			file->lines[i].is_changed = file->lines[i].kind != LINE_BLANK;
	free(texts[OLD].data);
	free(texts[NEW].data);
	return end;
}

static void classify(struct diff *diff, struct diff_file *file, const struct words *config)
{
	const char *const path = file->paths[NEW];

	if (is_document(path)) {
		file->is_opaque = false;
	} else if (text_ends_with(path, ".c") || text_ends_with(path, ".h")) {
		char **tokens[SIDES];

		for (int side = OLD; side < SIDES; side++)
			tokens[side] =
				read_syntax(file->lines, file->count, side, config, &diff->names);
		for (size_t i = 0; i < file->count;)
			i = mark_hunk(file, i, tokens);
		free_texts(tokens[OLD], file->count);
		free_texts(tokens[NEW], file->count);
	} else {
		for (struct diff_line *line = file->lines; line < file->lines + file->count;
		     line++) {
			line->kind = line->text[strspn(line->text, " \t")] != '\0' ? LINE_FOREIGN
										   : LINE_BLANK;
			line->is_changed = line->sign != ' ' && line->kind != LINE_BLANK;
		}
	}
}

static void take_header(struct diff *diff, const char *text)
{
	static const char *const RENAMES[SIDES] = {"rename from ", "rename to "};
	static const char LEAD[] = "diff --git a/";

	if (text_starts_with(text, "diff --git ")) {
		/* Unless it is renamed, the rest is "PATH b/PATH". */
		const char *const both =
			text_starts_with(text, LEAD) ? text + strlen(LEAD) : strchr(text, '"');
		const int length =
			both != NULL && strlen(both) > 3 ? (int)(strlen(both) - 3) / 2 : 0;

		*APPEND(diff->files, diff->count) =
			(struct diff_file){{text_format("%.*s", length, both != NULL ? both : ""),
					    text_format("%.*s", length, both != NULL ? both : "")},
					   .is_opaque = true};
	}
	for (int side = OLD; side < SIDES && diff->count > 0; side++) {
		if (!text_starts_with(text, RENAMES[side]))
			continue;
		free(diff->files[diff->count - 1].paths[side]);
		diff->files[diff->count - 1].paths[side] = text_copy(text + strlen(RENAMES[side]));
	}
}

static void take_line(struct diff_file *file, const char *text)
{
	struct diff_line line = {text[0], {1, 1}, .text = text_copy(text + 1)};

	for (int side = OLD; side < SIDES && file->count > 0; side++)
		line.numbers[side] = file->lines[file->count - 1].numbers[side] +
				     line_is_on(&file->lines[file->count - 1], side);
	*APPEND(file->lines, file->count) = line;
}

struct diff diff_read(struct source *patch, const struct words *config)
{
	struct diff diff = {0};
	uint64_t last_number = 0;

	for (; source_next(patch); last_number = patch->reader.number) {
		const char *const text = patch->line.text;
		struct diff_file *const file = diff.count > 0 ? &diff.files[diff.count - 1] : NULL;

		/* The rest of a line that is too long. */
		if (patch->reader.number == last_number)
			continue;
		if (file != NULL && text_starts_with(text, "@@"))
			file->is_opaque = false;
		else if (file != NULL && !file->is_opaque && text[0] != '\0' &&
			 strchr(" +-", text[0]) != NULL)
			take_line(file, text);
		else
			take_header(&diff, text);
	}
	for (size_t i = 0; i < diff.count; i++)
		classify(&diff, &diff.files[i], config);
	diff.is_known = !error_is_set(patch->error);
	return diff;
}

bool diff_changes_code(const struct diff *diff)
{
	for (const struct diff_file *file = diff->files; file < diff->files + diff->count; file++) {
		for (size_t i = 0; i < file->count; i++)
			if (file->lines[i].is_changed)
				return true;
		if (file->is_opaque)
			return true;
	}
	return !diff->is_known;
}

bool diff_moves_data(const struct diff *diff)
{
	for (const struct diff_file *file = diff->files; file < diff->files + diff->count; file++)
		for (const struct diff_line *line = file->lines; line < file->lines + file->count;
		     line++)
			if (line->is_changed && file->lacking == NULL && line->lacking == NULL &&
			    line->kind != LINE_DECLARATION &&
			    (line->kind == LINE_DATA || line->kind == LINE_FOREIGN ||
			     text_ends_with(file->paths[NEW], ".h")))
				return true;
	return !diff->is_known;
}

/* Each with its sign, sorted. */
static struct words changed_lines(const struct diff_file *file)
{
	struct words lines = {0};

	for (size_t i = 0; file != NULL && i < file->count; i++)
		if (file->lines[i].is_changed && file->lines[i].kind != LINE_BRACE)
			words_take(&lines,
				   text_format("%c%s", file->lines[i].sign, file->lines[i].text));
	words_sort_unique(&lines);
	return lines;
}

bool diff_shows(const struct diff *whole, const struct diff *part)
{
	bool shows = whole->is_known && part->is_known;

	for (size_t i = 0; i < part->count && shows; i++) {
		struct words own = changed_lines(&part->files[i]);
		struct words all =
			changed_lines(diff_file_named(whole, NEW, part->files[i].paths[NEW]));

		for (size_t j = 0; j < own.count; j++)
			shows &= words_find_sorted(&all, own.list[j]) != SIZE_MAX;
		words_free(&all);
		words_free(&own);
	}
	return shows;
}

void diff_name_functions(const struct diff *diff, struct words *functions)
{
	const char *last = NULL;

	for (const struct diff_file *file = diff->files; file < diff->files + diff->count; file++)
		for (const struct diff_line *line = file->lines; line < file->lines + file->count;
		     line++)
			if (line->is_changed && line->function != NULL && line->function != last &&
			    file->lacking == NULL && line->lacking == NULL)
				words_add(functions, last = line->function);
}

struct diff_file *diff_file_named(const struct diff *diff, int side, const char *path)
{
	for (size_t i = 0; diff != NULL && i < diff->count; i++)
		if (text_equal(diff->files[i].paths[side], path))
			return &diff->files[i];
	return NULL;
}

struct diff_line *diff_line_at(const struct diff_file *file, int side, uint32_t number)
{
	size_t low = 0;

	for (size_t high = file != NULL ? file->count : 0; low < high;) {
		const size_t middle = (low + high) / 2;

		if (file->lines[middle].numbers[side] <= number)
			low = middle + 1;
		else
			high = middle;
	}
	return low > 0 && file->lines[low - 1].numbers[side] == number &&
			       line_is_on(&file->lines[low - 1], side)
		       ? &file->lines[low - 1]
		       : NULL;
}

static void trim_file(struct diff_file *file)
{
	size_t kept = 0;
	size_t keeps_until = 0;

	for (size_t i = 0; i < file->count; i++) {
		for (size_t ahead = i; ahead <= i + CONTEXT_LINES && ahead < file->count; ahead++)
			if (file->lines[ahead].sign != ' ' || file->lines[ahead].is_changed)
				keeps_until = ahead + CONTEXT_LINES + 1;
		if (i < keeps_until)
			file->lines[kept++] = file->lines[i];
		else
			free(file->lines[i].text);
	}
	file->count = kept;
	file->lines = reallocate(file->lines, (kept + 1) * sizeof *file->lines);
}

void diff_trim(struct diff *diff)
{
	for (size_t i = 0; i < diff->count; i++)
		trim_file(&diff->files[i]);
}

void diff_free(struct diff *diff)
{
	for (struct diff_file *file = diff->files; file < diff->files + diff->count; file++) {
		for (size_t i = 0; i < file->count; i++)
			free(file->lines[i].text);
		free(file->lines);
		free(file->paths[OLD]);
		free(file->paths[NEW]);
		free(file->lacking);
	}
	free(diff->files);
	words_free(&diff->names);
	*diff = (struct diff){0};
}
