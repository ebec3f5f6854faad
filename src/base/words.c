#include "base/words.h"

#include "base/base.h"
#include "base/bytes.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void words_take(struct words *words, char *word)
{
	words->list = reallocate(words->list, (words->count + 2) * sizeof *words->list);
	words->list[words->count++] = word;
	words->list[words->count] = NULL;
}

bool words_have(const struct words *words, const char *word)
{
	for (size_t i = 0; i < words->count; i++)
		if (text_equal(words->list[i], word))
			return true;
	return false;
}

size_t words_in_common(const struct words *first, const struct words *second)
{
	size_t count = 0;

	for (size_t i = 0; i < first->count; i++)
		count += words_have(second, first->list[i]);
	return count;
}

void words_take_once(struct words *words, char *word)
{
	if (words_have(words, word))
		free(word);
	else
		words_take(words, word);
}

void words_add(struct words *words, const char *word)
{
	words_take(words, text_copy(word));
}

static int by_text(const void *left, const void *right)
{
	return strcmp(*(char *const *)left, *(char *const *)right);
}

void words_sort_unique(struct words *words)
{
	size_t kept = 1;

	if (words->count == 0)
		return;
	qsort(words->list, words->count, sizeof *words->list, by_text);
	for (size_t i = 1; i < words->count; i++)
		if (strcmp(words->list[i], words->list[kept - 1]) == 0)
			free(words->list[i]);
		else
			words->list[kept++] = words->list[i];
	words->list[kept] = NULL;
	words->count = kept;
}

void words_free(struct words *words)
{
	free_texts(words->list, words->count);
	*words = (struct words){0};
}

static bool is_escape(const char *at, char quote)
{
	return at[0] == '\\' && at[1] != '\0' &&
	       (quote == '\0' || (quote == '"' && strchr("\"\\$`", at[1]) != NULL));
}

/* Gives where the word ends. */
static const char *read_word(const char *line, const char *at, char *word, struct error *error)
{
	char quote = '\0';

	for (; *at != '\0' && (quote != '\0' || !isspace((unsigned char)*at)); at++) {
		if (is_escape(at, quote))
			*word++ = *++at;
		else if (*at == quote)
			quote = '\0';
		else if (quote == '\0' && (*at == '\'' || *at == '"'))
			quote = *at;
		else if (quote == '\0' && strchr("<>|;&", *at) != NULL)
			error_set(error,
				  "no shell runs \"%s\", so '%c' means nothing in it (use sh -c "
				  "'...')",
				  line, *at);
		else
			*word++ = *at;
	}
	if (quote != '\0')
		error_set(error, "a quote is not closed in: %s", line);
	*word = '\0';
	return at;
}

struct words words_split(const char *line, struct error *error)
{
	char *const word = allocate(strlen(line) + 1, 1);
	struct words words = {0};

	for (const char *at = line; *at != '\0';) {
		if (isspace((unsigned char)*at)) {
			at++;
			continue;
		}
		at = read_word(line, at, word, error);
		words_add(&words, word);
	}
	free(word);
	return words;
}

struct words words_between(const char *text, const char *separators)
{
	struct words words = {0};

	for (text += strspn(text, separators); *text != '\0'; text += strspn(text, separators)) {
		const size_t length = strcspn(text, separators);

		words_take(&words, text_format("%.*s", (int)length, text));
		text += length;
	}
	return words;
}

static bool needs_quotes(const char *word)
{
	for (const char *letter = word; *letter != '\0'; letter++)
		if (!isalnum((unsigned char)*letter) && strchr("-_./:=,+", *letter) == NULL)
			return true;
	return *word == '\0';
}

char *words_join(const struct words *words)
{
	size_t size = 1;

	for (size_t i = 0; i < words->count; i++)
		size += strlen("'\\''") * strlen(words->list[i]) + strlen(" ''");

	char *const line = allocate(size, 1);
	char *end = line;

	for (size_t i = 0; i < words->count; i++) {
		const char *const quote = needs_quotes(words->list[i]) ? "'" : "";

		end = stpcpy(stpcpy(end, i > 0 ? " " : ""), quote);
		for (const char *letter = words->list[i]; *letter != '\0'; letter++) {
			if (*letter == '\'')
				end = stpcpy(end, "'\\'");
			*end++ = *letter;
		}
		end = stpcpy(end, quote);
	}
	return line;
}

char *words_list(const struct words *words, const char *separator)
{
	struct bytes list = {0};

	for (size_t i = 0; i < words->count; i++) {
		bytes_add_text(&list, i > 0 ? separator : "");
		bytes_add_text(&list, words->list[i]);
	}
	bytes_add(&list, "", 1);
	return (char *)list.data;
}

size_t words_find_sorted(const struct words *words, const char *word)
{
	char **const found = words->count > 0 ? bsearch(&word, words->list, words->count,
							sizeof *words->list, by_text)
					      : NULL;

	return found != NULL ? (size_t)(found - words->list) : SIZE_MAX;
}
