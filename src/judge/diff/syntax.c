#include "judge/diff/syntax.h"

#include "base/text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#define NAME_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"
#define OPTION_PREFIX "CONFIG_"

/* A definition or a declaration at the top of a file. */
struct item {
	size_t first;
	size_t body;      /* the line of its first brace, or 0 */
	const char *name; /* before its first bracket, or NULL */
	bool is_function;
	bool is_data;
	unsigned braces;
	unsigned brackets;
	char last; /* of its tokens so far, or 0 */
};

/* An #if that is open. Each is the option that would change that branch's fate, or NULL. */
struct condition {
	const char *lacking;
	const char *lacking_in_else;
};

struct reader {
	struct diff_line *lines;
	char **tokens;
	const struct words *config;
	struct words *names;
	bool is_in_comment;
	enum line_kind continued; /* of a directive that goes on in the next line, or LINE_BLANK */
	struct item item;
	struct condition *conditions;
	size_t depth;
};

static bool is_name_letter(char letter)
{
	return isalnum((unsigned char)letter) || letter == '_';
}

void line_add_names(const struct diff_line *line, struct words *names)
{
	for (const char *word = line->text; *(word += strcspn(word, NAME_LETTERS)) != '\0';
	     word += strspn(word, NAME_LETTERS))
		if (!isdigit((unsigned char)*word))
			words_take(names,
				   text_format("%.*s", (int)strspn(word, NAME_LETTERS), word));
}

/* Of a string or a character with its quotes; otherwise 1. */
static size_t token_length(const char *text)
{
	size_t length = 1;

	if (text[0] != '"' && text[0] != '\'')
		return 1;
	while (text[length] != '\0' && text[length] != text[0])
		length += text[length] == '\\' && text[length + 1] != '\0' ? 2 : 1;
	return length + (text[length] != '\0');
}

/* Without comments, and with a space only between two names. */
static char *tokens_of(const char *text, bool *is_in_comment)
{
	char *const tokens = allocate(strlen(text) + 1, 1);
	size_t size = 0;
	bool has_gap = false;

	while (*text != '\0' && (*is_in_comment || !text_starts_with(text, "//"))) {
		const bool turns = text_starts_with(text, *is_in_comment ? "*/" : "/*");

		if (turns || *is_in_comment || isspace((unsigned char)*text)) {
			*is_in_comment ^= turns;
			text += 1 + turns;
			has_gap = true;
			continue;
		}

		const size_t length = token_length(text);

		if (has_gap && size > 0 && is_name_letter(tokens[size - 1]) &&
		    is_name_letter(*text))
			tokens[size++] = ' ';
		memcpy(tokens + size, text, length);
		size += length;
		text += length;
		has_gap = false;
	}
	return tokens;
}

static const char *keep(struct reader *reader, char *name)
{
	words_take(reader->names, name);
	return name;
}

static bool is_set(const struct words *config, const char *name, size_t length)
{
	for (size_t i = 0; i < config->count; i++)
		if (strncmp(config->list[i], name, length) == 0 && config->list[i][length] == '=')
			return true;
	return false;
}

/* It knows one option, or several that must all be set. */
static struct condition condition_of(struct reader *reader, const char *tokens)
{
	const bool is_single = strstr(tokens, "&&") == NULL;
	const bool is_negated = text_starts_with(tokens, "#ifndef") ||
				(is_single && text_starts_with(tokens, "#if!"));
	struct condition condition = {0};

	if (reader->config->count == 0 ||
	    strpbrk(tokens + (is_negated ? strlen("#if!") : 0), "|!<>=") != NULL)
		return condition;
	for (const char *option = strstr(tokens, OPTION_PREFIX); option != NULL;
	     option = strstr(option + 1, OPTION_PREFIX)) {
		const size_t length = strspn(option, NAME_LETTERS);

		if (!is_set(reader->config, option + strlen(OPTION_PREFIX),
			    length - strlen(OPTION_PREFIX)))
			condition.lacking = keep(reader, text_format("%.*s", (int)length, option));
		else if (is_single)
			condition.lacking_in_else =
				keep(reader, text_format("%.*s=n", (int)length, option));
	}
	return is_negated ? (struct condition){condition.lacking_in_else, condition.lacking}
			  : condition;
}

static enum line_kind read_directive(struct reader *reader, const char *tokens)
{
	if (text_starts_with(tokens, "#if")) {
		const struct condition condition = condition_of(reader, tokens);

		*APPEND(reader->conditions, reader->depth) = condition;
	} else if (text_starts_with(tokens, "#el") && reader->depth > 0) {
		struct condition *const open = &reader->conditions[reader->depth - 1];

		open->lacking = open->lacking_in_else;
	} else if (text_starts_with(tokens, "#endif") && reader->depth > 0) {
		reader->depth--;
	} else {
		return text_starts_with(tokens, "#include") ? LINE_DECLARATION : LINE_MACRO;
	}
	return LINE_CONDITION;
}

static bool is_among(const char *name, const char *const *patterns)
{
	while (*patterns != NULL && fnmatch(*patterns, name, 0) != 0)
		patterns++;
	return *patterns != NULL;
}

static void name_item(struct reader *reader, const char *tokens, const char *bracket)
{
	static const char *const ATTRIBUTES[] = {
		"",          "__attribute__", "__printf",      "__scanf",
		"__aligned", "__section",     "__*alloc_size", NULL};
	const char *start = bracket;

	while (start > tokens && is_name_letter(start[-1]))
		start--;

	const char *const name = keep(reader, text_format("%.*s", (int)(bracket - start), start));

	if (strstr(name, "SYSCALL_DEFINE") != NULL)
		reader->item.name = keep(
			reader, text_format("__do_%ssys_%.*s", name[0] == 'C' ? "compat_" : "",
					    (int)strspn(bracket + 1, NAME_LETTERS), bracket + 1));
	else if (!is_among(name, ATTRIBUTES))
		reader->item.name = name;
}

static enum line_kind kind_in(const struct item *item, size_t position, const char *tokens)
{
	static const char *const CODELESS[] = {"EXPORT_*", "MODULE_*",
					       "*[abcdefghijklmnopqrstuvwxyz]*", NULL};
	static const char *const BOOT_HOOKS[] = {"*_initcall*", "module_init", "module_*driver",
						 "builtin_*driver", NULL};

	if (!item->is_function)
		return !item->is_data && item->name != NULL && is_among(item->name, CODELESS) &&
				       !is_among(item->name, BOOT_HOOKS)
			       ? LINE_DECLARATION
			       : LINE_DATA;
	if (tokens[strspn(tokens, "{};")] == '\0')
		return LINE_BRACE;
	return position <= item->body ? LINE_SIGNATURE : LINE_STATEMENT;
}

/* Until then its lines stand as data. */
static void end_item(struct reader *reader, size_t last)
{
	const struct item *const item = &reader->item;

	for (size_t i = item->first; i <= last; i++) {
		if (reader->tokens[i] == NULL || reader->tokens[i][0] == '\0')
			continue;
		reader->lines[i].function = item->is_function ? item->name : NULL;
		if (reader->lines[i].kind == LINE_DATA)
			reader->lines[i].kind = kind_in(item, i, reader->tokens[i]);
	}
	reader->item = (struct item){.first = last + 1};
}

/* Gives whether the item ends with it. */
static bool read_token(struct reader *reader, size_t position, const char *token)
{
	struct item *const item = &reader->item;
	const bool is_outside = item->braces == 0 && item->brackets == 0;

	if (is_outside && *token == '(' && item->name == NULL)
		name_item(reader, reader->tokens[position], token);
	if (is_outside && *token == '{' && !item->is_data) {
		item->is_function = item->name != NULL && item->last == ')';
		item->body = position;
	}
	item->is_data |= is_outside && (*token == '=' || *token == '{');
	item->brackets += *token == '(';
	item->brackets -= *token == ')' && item->brackets > 0;
	item->braces += *token == '{';
	item->braces -= *token == '}' && item->braces > 0;
	item->last = *token;
	return item->braces == 0 && item->brackets == 0 &&
	       (*token == ';' || (*token == '}' && item->is_function));
}

static void read_code(struct reader *reader, size_t position)
{
	struct diff_line *const line = &reader->lines[position];
	struct item *const item = &reader->item;
	bool ends = false;

	if (item->last == 0)
		item->first = position;
	/* The branches of an #if may each open a block. */
	if (line->text[0] == '}') {
		item->braces = 1;
		item->brackets = 0;
	}
	line->kind = LINE_DATA;
	line->continues = item->brackets > 0 ||
			  (item->last != 0 && strchr(",=&|+-*/?<>", item->last) != NULL);
	for (const char *token = reader->tokens[position]; *token != '\0';
	     token += token_length(token))
		ends |= read_token(reader, position, token);
	if (ends)
		end_item(reader, position);
}

static void read_line(struct reader *reader, size_t position)
{
	struct diff_line *const line = &reader->lines[position];
	const char *const tokens = reader->tokens[position] =
		tokens_of(line->text, &reader->is_in_comment);
	const struct item *const item = &reader->item;

	if (tokens[0] != '\0' && reader->continued == LINE_BLANK && tokens[0] != '#')
		read_code(reader, position);
	else if (tokens[0] != '\0')
		line->kind = reader->continued != LINE_BLANK ? reader->continued
							     : read_directive(reader, tokens);
	/* A macro at the top of a file needs no semicolon. */
	else if (line->text[0] == '\0' && item->last == ')' && item->braces + item->brackets == 0)
		end_item(reader, position);
	reader->continued =
		text_ends_with(tokens, "\\") && line->kind != LINE_DATA ? line->kind : LINE_BLANK;
	line->lacking = NULL;
	for (size_t i = reader->depth; i-- > 0;)
		if (reader->conditions[i].lacking != NULL)
			line->lacking = reader->conditions[i].lacking;
}

char **read_syntax(struct diff_line *lines, size_t count, int side, const struct words *config,
		   struct words *names)
{
	struct reader reader = {lines, allocate(count + 1, sizeof(char *)), config, .names = names};

	for (size_t i = 0; i < count; i++)
		if (line_is_on(&lines[i], side))
			read_line(&reader, i);
	free(reader.conditions);
	return reader.tokens;
}
