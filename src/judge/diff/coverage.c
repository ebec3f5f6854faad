#include "judge/diff/coverage.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* The functions whose code differs. */
struct functions {
	const struct words *names;
	bool *have_run;
};

static void mark_functions(const struct call_tree *tree, const char *test, void *context)
{
	const struct functions *const functions = context;

	(void)test;
	for (const struct call *call = tree->calls + 1; call < tree->calls + tree->count; call++) {
		const size_t place = call_count(tree, call, METRIC_INSTRUCTIONS) > 0
					     ? words_find_sorted(functions->names, call->name)
					     : SIZE_MAX;

		if (place != SIZE_MAX)
			functions->have_run[place] = true;
	}
}

static void add_function(struct coverage *coverage, const struct functions *functions, size_t place)
{
	struct covered_list *const list =
		&coverage->by_reach[functions->have_run[place] ? REACH_RAN : REACH_NOT_RUN];

	APPEND(list->items, list->count)->function = text_copy(functions->names->list[place]);
}

static void add_line(struct coverage *coverage, const struct diff_file *file,
		     const struct diff_line *line)
{
	struct covered_list *const list = &coverage->by_reach[line->reach];
	const char *const function = file->lacking == NULL ? line->function : NULL;
	const char *const lacking = file->lacking != NULL ? file->lacking : line->lacking;
	struct covered *last = list->count > 0 ? &list->items[list->count - 1] : NULL;

	if (last == NULL || last->file != file->paths[NEW] ||
	    !text_equal(last->function, function) || !text_equal(last->lacking, lacking)) {
		last = APPEND(list->items, list->count);
		*last = (struct covered){text_copy(function), file->paths[NEW], .lacking = lacking};
	}
	if (last->count == 0 || last->lines[last->count - 1] != line->numbers[NEW])
		*APPEND(last->lines, last->count) = line->numbers[NEW];
	list->lines++;
}

/* A line that others have replaced is judged through them. */
static bool is_replaced(const struct diff_file *file, const struct diff_line *line)
{
	for (const struct diff_line *other = line;
	     line->sign == '-' && other < file->lines + file->count && other->sign != ' '; other++)
		if (other->sign == '+' && other->is_changed && other->kind == line->kind)
			return true;
	return false;
}

/* The fate of the code that is built from macros, data and assembly. */
struct users {
	enum reach reach;
	enum reach unexplained; /* of the functions with no changed line */
	bool has_functions;
	struct words names[REACHES]; /* in the lines that functions have gained, by their fate */
};

/* Sorted. */
static struct words old_names(const struct diff_file *file)
{
	struct words names = {0};

	for (size_t i = 0; i < file->count; i++)
		if (line_is_on(&file->lines[i], OLD) && file->lines[i].kind != LINE_BLANK)
			line_add_names(&file->lines[i], &names);
	words_sort_unique(&names);
	return names;
}

/* A name that is new has its users in the diff itself. */
static enum reach reach_through(const struct users *users, const struct diff_line *line,
				const struct words *known)
{
	struct words names = {0};
	bool is_used[REACHES] = {false};

	line_add_names(line, &names);
	for (size_t i = 0; i < names.count; i++)
		for (enum reach reach = REACH_RAN; reach <= REACH_NOT_RUN; reach++)
			is_used[reach] |=
				words_find_sorted(known, names.list[i]) == SIZE_MAX &&
				words_find_sorted(&users->names[reach], names.list[i]) != SIZE_MAX;
	words_free(&names);
	if (is_used[REACH_RAN])
		return REACH_RAN;
	return is_used[REACH_NOT_RUN] ? users->unexplained : users->reach;
}

/* A makefile's lines are left to the functions that differ, if there are any. */
static void add_file(struct coverage *coverage, struct diff_file *file, const struct users *users)
{
	const bool takes_foreign = !users->has_functions || text_ends_with(file->paths[NEW], ".S");
	struct words known = old_names(file);
	bool is_in_replaced = false;

	for (struct diff_line *line = file->lines; line < file->lines + file->count; line++) {
		if (line == file->lines || line->sign != line[-1].sign ||
		    line->kind != line[-1].kind)
			is_in_replaced = line->is_changed && is_replaced(file, line);
		if (line->kind > LINE_BRACE && (file->lacking != NULL || line->lacking != NULL))
			line->reach = REACH_NOT_BUILT;
		else if (line->is_changed && (line->kind == LINE_MACRO || line->kind == LINE_DATA ||
					      (line->kind == LINE_FOREIGN && takes_foreign)))
			line->reach = coverage->is_known ? reach_through(users, line, &known)
							 : REACH_UNKNOWN;
		if (line->is_changed && line->reach != REACH_UNKNOWN && !is_in_replaced)
			add_line(coverage, file, line);
	}
	words_free(&known);
}

static bool is_indirect(const struct diff *diff)
{
	bool is = false;

	for (const struct diff_file *file = diff->files; file < diff->files + diff->count; file++) {
		is |= file->is_opaque;
		for (const struct diff_line *line = file->lines; line < file->lines + file->count;
		     line++)
			is |= line->is_changed && line->kind >= LINE_MACRO &&
			      file->lacking == NULL &&
			      (line->lacking == NULL || line->kind == LINE_CONDITION);
	}
	return is;
}

/* The body of a system call is compiled into its wrappers. */
static bool is_explained(const struct words *explained, const char *name)
{
	static const char *const WRAPPERS[] = {"__x64_", "__ia32_", "__se_"};
	bool is = words_find_sorted(explained, name) != SIZE_MAX;

	for (size_t i = 0; i < COUNT_OF(WRAPPERS); i++) {
		if (!text_starts_with(name, WRAPPERS[i]))
			continue;

		char *const body = text_format("__do_%s", name + strlen(WRAPPERS[i]));

		is |= words_find_sorted(explained, body) != SIZE_MAX;
		free(body);
	}
	return is;
}

/* The functions that differ with no changed line of their own must be the users of a macro or a
 * type. Where there are none, the others are. */
static struct users users_of(const struct diff *diff, const struct functions *functions,
			     const struct words *explained, const struct wider_change *wider)
{
	bool has_others = false;
	bool ran[2] = {false, false};

	for (size_t i = 0; i < functions->names->count; i++) {
		const bool is_other = !is_explained(explained, functions->names->list[i]);

		if (is_other && wider != NULL &&
		    is_explained(wider->explained, functions->names->list[i]))
			continue;
		has_others |= is_other;
		ran[is_other] |= functions->have_run[i];
	}

	struct users users = {ran[has_others] ? REACH_RAN : REACH_NOT_RUN,
			      ran[true] ? REACH_RAN : REACH_NOT_RUN,
			      .has_functions = functions->names->count > 0};

	for (const struct diff_file *file = diff->files; file < diff->files + diff->count; file++)
		for (const struct diff_line *line = file->lines; line < file->lines + file->count;
		     line++)
			if (line->sign == '+' && line_is_in_function(line))
				line_add_names(line, &users.names[line->reach]);
	for (enum reach reach = 0; reach < REACHES; reach++)
		words_sort_unique(&users.names[reach]);
	return users;
}

static size_t lines_in(const struct coverage *coverage)
{
	return coverage->by_reach[REACH_RAN].lines + coverage->by_reach[REACH_NOT_RUN].lines +
	       coverage->by_reach[REACH_NOT_BUILT].lines;
}

static void cover_diff(struct coverage *coverage, const struct run_set *runs,
		       const struct functions *functions, struct diff *diff,
		       const struct wider_change *wider)
{
	struct words *const explained = &coverage->explained;

	cover_lines(runs, diff, wider != NULL ? &wider->later : NULL, coverage);
	coverage->is_indirect = is_indirect(diff);
	diff_name_functions(diff, explained);
	words_sort_unique(explained);

	struct users users = users_of(diff, functions, explained, wider);

	for (size_t i = 0; i < diff->count; i++)
		add_file(coverage, &diff->files[i], &users);
	for (enum reach reach = 0; reach < REACHES; reach++)
		words_free(&users.names[reach]);
	coverage->is_indirect |= lines_in(coverage) == 0;
	/* In a wider change, the functions that differ are not this one's alone. */
	for (size_t i = 0; coverage->is_indirect && wider == NULL && i < functions->names->count;
	     i++)
		if (!is_explained(explained, functions->names->list[i]) || lines_in(coverage) == 0)
			add_function(coverage, functions, i);
	coverage->is_known |= lines_in(coverage) > 0;
}

struct coverage coverage_of(const struct run_set sides[SIDES], const struct words *differing,
			    struct diff *diff, const struct wider_change *wider)
{
	static const struct words NONE;
	struct coverage coverage = {.is_known = differing != NULL};
	struct functions functions = {differing != NULL ? differing : &NONE, NULL};

	functions.have_run = allocate(functions.names->count + 1, sizeof(bool));
	for (int side = OLD; side < SIDES && functions.names->count > 0; side++)
		visit_trees(&sides[side], mark_functions, &functions);
	if (diff != NULL && diff->is_known &&
	    (sides[NEW].count == 0 || sides[NEW].runs[0]->code.place_count > 0))
		cover_diff(&coverage, &sides[NEW], &functions, diff, wider);
	else
		for (size_t i = 0; i < functions.names->count; i++)
			add_function(&coverage, &functions, i);
	coverage.is_untested =
		coverage.by_reach[REACH_RAN].count == 0 &&
		coverage.by_reach[REACH_NOT_RUN].count + coverage.by_reach[REACH_NOT_BUILT].count >
			0;
	free(functions.have_run);
	return coverage;
}

struct coverage coverage_of_runs(const struct run_set sides[SIDES], struct diff *diff,
				 const struct wider_change *wider)
{
	const struct kernel_code *const old = &sides[OLD].runs[0]->code;
	const struct kernel_code *const new = &sides[NEW].runs[0]->code;
	struct words differing = code_differences(old, new);
	const struct coverage coverage = coverage_of(
		sides, old->function_count > 0 && new->function_count > 0 ? &differing : NULL, diff,
		wider);

	words_free(&differing);
	return coverage;
}

void coverage_free(struct coverage *coverage)
{
	for (struct covered_list *list = coverage->by_reach; list < coverage->by_reach + REACHES;
	     list++) {
		for (size_t i = 0; i < list->count; i++) {
			free(list->items[i].function);
			free(list->items[i].lines);
		}
		free(list->items);
	}
	words_free(&coverage->tests);
	words_free(&coverage->explained);
	*coverage = (struct coverage){0};
}
