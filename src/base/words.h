/* A list of texts, and the shell's rules of quoting between it and a line. Nothing is expanded. */
#ifndef KINDEX_BASE_WORDS_H
#define KINDEX_BASE_WORDS_H

#include "base/base.h"

#include <stdbool.h>
#include <stddef.h>

struct words {
	char **list; /* ends with NULL */
	size_t count;
};

/* An open quote, or an unquoted operator of the shell, is an error. */
struct words words_split(const char *line, struct error *error);

/* The words between any of those letters. */
struct words words_between(const char *text, const char *separators);

void words_add(struct words *words, const char *word);
void words_take(struct words *words, char *word);      /* which is on the heap */
void words_take_once(struct words *words, char *word); /* and is freed if it is there already */
bool words_have(const struct words *words, const char *word);
size_t words_in_common(const struct words *first, const struct words *second);
void words_sort_unique(struct words *words);
size_t words_find_sorted(const struct words *words, const char *word); /* or SIZE_MAX */
void words_free(struct words *words);

/* The words as they are, with that between them; on the heap. */
char *words_list(const struct words *words, const char *separator);

/* A line that splits into these words again, on the heap. */
char *words_join(const struct words *words);

#endif
