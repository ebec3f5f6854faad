/* Questions about text, answered the same way in every locale. */
#ifndef KINDEX_TEXT_H
#define KINDEX_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Either text may be NULL, which equals only NULL. */
bool text_equal(const char *left, const char *right);
int text_order(const char *left, const char *right); /* as strcmp, with NULL first */
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);

/* Drops white space at both ends, in place. */
char *text_trim(char *text);

/* Bytes in the UTF-8 character at `text`, or 0 if it is not valid. */
size_t text_character_bytes(const char *text);
size_t text_character_count(const char *text);

/* Turns what a terminal would obey, and invalid UTF-8, into question marks. */
void text_make_printable(char *text);
bool text_is_printable(const char *text);
char *text_printable_copy(const char *text); /* on the heap; NULL gives "" */

/* Letters, digits, '-', '_' and '.', starting with a letter or a digit: a test or a suite. */
bool text_is_name(const char *text);

/* A name, or two with a colon between them. */
bool text_is_test_name(const char *text);

/* Edits that turn one word into the other; swapping two neighbours is one edit. */
size_t text_distance(const char *left, const char *right);

/* Adds `item` to a heap text that starts as NULL. */
void join_onto(char **list, const char *separator, const char *item);
void join_take(char **list, const char *separator, char *item); /* which is on the heap */

/* The same, to make "a, b or c". */
void list_onto(char **list, const char *item, bool is_last);

static inline const char *copies_word(uint64_t copies)
{
	return copies == 1 ? "copy" : "copies";
}

#endif
