/* Which lines of a diff ran. Many lines have no instruction of their own, so their neighbours must
 * tell. */
#include "judge/diff/coverage.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { TAB_COLUMNS = 8 };

/* What the runs show of a line. */
struct sighting {
	bool is_seen;
	bool is_in_changed_function;
	uint64_t count; /* in the tree at hand */
	double share;   /* the largest so far */
};

struct survey {
	struct diff *diff;
	const struct diff *later;
	struct sighting **sightings; /* for each file, for each line */
	const struct kernel_code *code;
	struct sighting **by_place; /* of that code; NULL for one outside the diff */
	struct coverage *coverage;
};

static struct sighting *sighting_of(const struct survey *survey, const struct diff_file *file,
				    const struct diff_file *later, uint32_t number)
{
	const struct diff_line *const kept = diff_line_at(later, NEW, number);

	if (file == NULL || (later != NULL && (kept == NULL || kept->sign != ' ')))
		return NULL;

	const struct diff_line *const line =
		diff_line_at(file, NEW, later != NULL ? kept->numbers[OLD] : number);

	return line != NULL ? &survey->sightings[file - survey->diff->files][line - file->lines]
			    : NULL;
}

static void match_places(struct survey *survey, const struct kernel_code *code)
{
	const struct diff_file *file = NULL;
	const struct diff_file *later = NULL;

	free(survey->by_place);
	survey->by_place = allocate(code->place_count + 1, sizeof(struct sighting *));
	survey->code = code;
	for (size_t i = 1; i < code->place_count; i++) {
		const struct place *const place = &code->places[i];

		if (place->file != place[-1].file) {
			later = diff_file_named(survey->later, NEW, place->file);
			file = diff_file_named(survey->diff, NEW,
					       later != NULL ? later->paths[OLD] : place->file);
			later = later != NULL && later->count > 0 ? later : NULL;
		}
		survey->by_place[i] = sighting_of(survey, file, later, place->line);
	}
}

static void take_costs(struct survey *survey, const struct call_tree *tree, const char *test)
{
	const double total = (double)call_tree_total(tree);
	const char *name = NULL;

	for (size_t i = 0; i < survey->diff->count; i++) {
		for (size_t j = 0; j < survey->diff->files[i].count; j++) {
			struct sighting *const sighting = &survey->sightings[i][j];
			struct diff_line *const line = &survey->diff->files[i].lines[j];

			if (tree->metric == METRIC_INSTRUCTIONS &&
			    (double)sighting->count > sighting->share * total) {
				if (name == NULL)
					words_add(&survey->diff->names, test);
				line->test = name =
					survey->diff->names.list[survey->diff->names.count - 1];
				line->cost = call_tree_per_loop(tree, sighting->count);
				sighting->share = (double)sighting->count / total;
			}
			sighting->count = 0;
		}
	}
}

static void take_tree(const struct call_tree *tree, const char *test, void *context)
{
	struct survey *const survey = context;
	const char *last_host = NULL;

	if (survey->by_place == NULL || tree->code != survey->code)
		match_places(survey, tree->code);
	for (const struct site *site = tree->sites; site < tree->sites + tree->site_count; site++) {
		const char *host = NULL;
		bool is_near_change = false;

		for (uint32_t place = (uint32_t)site->at; place != NO_PLACE;
		     place = tree->code->places[place].caller) {
			struct sighting *const sighting = survey->by_place[place];

			host = tree->code->places[place].function;
			if (sighting == NULL)
				continue;
			sighting->is_seen = true;
			sighting->count += site->count + site->below;
			is_near_change |= sighting->is_in_changed_function;
		}
		if (is_near_change && !text_equal(host, last_host))
			words_add(&survey->coverage->explained, last_host = host);
	}
	if (last_host != NULL)
		words_take_once(&survey->coverage->tests, test_without_mode(test));
	take_costs(survey, tree, test);
}

/* The lines of one function, or one line outside any. */
struct body {
	struct diff_line *lines;
	struct sighting *sightings;
	size_t count;
};

static struct body body_at(const struct survey *survey, size_t file, size_t first)
{
	const struct diff_file *const whole = &survey->diff->files[file];
	struct body body = {whole->lines + first, survey->sightings[file] + first, 1};

	for (size_t i = 1; body.lines->function != NULL && first + i < whole->count; i++) {
		if (text_equal(body.lines[i].function, body.lines->function))
			body.count = i + 1;
		else if (body.lines[i].kind != LINE_BLANK && line_is_on(&body.lines[i], NEW))
			break;
	}
	return body;
}

static size_t indent_of(const struct diff_line *line)
{
	size_t columns = 0;

	for (const char *letter = line->text; *letter == ' ' || *letter == '\t'; letter++)
		columns += *letter == ' ' ? 1 : TAB_COLUMNS - columns % TAB_COLUMNS;
	return columns;
}

static bool begins_statement(const struct diff_line *line)
{
	return line_is_on(line, NEW) && line->kind == LINE_STATEMENT && !line->continues &&
	       line->lacking == NULL;
}

static bool is_seen(struct body body, size_t first)
{
	bool is = body.sightings[first].is_seen;

	for (size_t i = first + 1; i < body.count && !begins_statement(&body.lines[i]); i++)
		is |= body.sightings[i].is_seen && body.lines[i].continues;
	return is && line_is_on(&body.lines[first], NEW);
}

static bool is_else(const struct diff_line *line)
{
	return text_starts_with(line->text + strspn(line->text, " \t}"), "else");
}

/* Whether a later statement of its block was seen, with no label or #else before that. What follows
 * an `else` block was not reached through it. */
static bool is_passed(struct body body, size_t position)
{
	const struct diff_line *const own = &body.lines[position];
	const size_t indent = indent_of(own) + is_else(own);

	for (size_t i = position + 1; i < body.count; i++) {
		const struct diff_line *const line = &body.lines[i];

		if (!line_is_on(line, NEW))
			continue;
		if (line->kind == LINE_CONDITION && own->sign != '-' &&
		    !text_starts_with(line->text, "#if"))
			return false;
		if (line->kind == LINE_BRACE && indent_of(line) < indent)
			return indent_of(line) == 0 && body.sightings[i].is_seen &&
			       strchr(own->text, '(') == NULL;
		if (begins_statement(line) && (indent_of(line) < indent || is_seen(body, i)))
			return indent_of(line) >= indent;
	}
	return false;
}

/* The last statement before it that is no deeper; `position` if there is none. */
static size_t predecessor_of(struct body body, size_t position, bool *is_adjacent)
{
	*is_adjacent = true;
	for (size_t i = position; i-- > 0;) {
		if (begins_statement(&body.lines[i]) &&
		    indent_of(&body.lines[i]) <= indent_of(&body.lines[position]))
			return i;
		*is_adjacent &=
			!begins_statement(&body.lines[i]) && body.lines[i].kind != LINE_CONDITION;
	}
	return position;
}

static bool has_run(struct body body, size_t position)
{
	const struct diff_line *const line = &body.lines[position];
	bool is_adjacent = false;
	const struct diff_line *const before =
		&body.lines[predecessor_of(body, position, &is_adjacent)];

	if (is_seen(body, position))
		return true;
	/* A label has no code, and what follows one was not reached only from above. */
	if (before != line && before->reach != REACH_RAN && !text_ends_with(before->text, ":"))
		return false;
	if (is_passed(body, position))
		return true;
	return before != line && before->reach == REACH_RAN && is_adjacent && !is_else(line) &&
	       indent_of(before) == indent_of(line) &&
	       (line->sign == '-' || strchr(line->text, '(') == NULL);
}

static void judge_body(struct body body)
{
	bool is_entered = false;
	const struct diff_line *last = NULL;

	for (size_t i = 0; i < body.count; i++)
		is_entered |= body.sightings[i].is_seen;
	for (size_t i = 0; i < body.count; i++) {
		struct diff_line *const line = &body.lines[i];

		if (!line_is_in_function(line))
			continue;
		/* What was removed at one place has one fate. */
		if (last != NULL && last->kind == LINE_STATEMENT &&
		    (line->continues || (line->sign == '-' && last->sign == '-')))
			line->reach = last->reach;
		else
			line->reach =
				is_entered && (line->kind == LINE_SIGNATURE || has_run(body, i))
					? REACH_RAN
					: REACH_NOT_RUN;
		last = line;
	}
}

static void mark_changed_function(struct body body)
{
	bool is_changed = false;

	for (size_t i = 0; i < body.count; i++)
		is_changed |= body.lines[i].is_changed && body.lines[i].function != NULL;
	for (size_t i = 0; i < body.count; i++)
		body.sightings[i].is_in_changed_function = is_changed;
}

static void visit_bodies(const struct survey *survey, void (*visit)(struct body body))
{
	for (size_t file = 0; file < survey->diff->count; file++)
		for (size_t i = 0; i < survey->diff->files[file].count;
		     i += body_at(survey, file, i).count)
			visit(body_at(survey, file, i));
}

void cover_lines(const struct run_set *runs, struct diff *diff, const struct diff *later,
		 struct coverage *coverage)
{
	struct survey survey = {diff, later, allocate(diff->count + 1, sizeof(struct sighting *)),
				.coverage = coverage};

	for (size_t i = 0; i < diff->count; i++) {
		survey.sightings[i] = allocate(diff->files[i].count + 1, sizeof(struct sighting));
	}
	visit_bodies(&survey, mark_changed_function);
	visit_trees(runs, take_tree, &survey);
	visit_bodies(&survey, judge_body);
	for (size_t i = 0; i < diff->count; i++)
		free(survey.sightings[i]);
	free(survey.sightings);
	free(survey.by_place);
}
