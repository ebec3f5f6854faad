#include "base/text.h"

#include "base/base.h"
#include "base/number.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_BYTES = 64 };

bool text_equal(const char *left, const char *right)
{
	return left == NULL || right == NULL ? left == right : strcmp(left, right) == 0;
}

int text_order(const char *left, const char *right)
{
	return left != NULL && right != NULL ? strcmp(left, right)
					     : (left != NULL) - (right != NULL);
}

bool text_starts_with(const char *text, const char *prefix)
{
	return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix)
{
	const size_t length = strlen(text);

	return length >= strlen(suffix) && strcmp(text + length - strlen(suffix), suffix) == 0;
}

char *text_trim(char *text)
{
	while (isspace((unsigned char)*text))
		text++;
	for (size_t end = strlen(text); end > 0 && isspace((unsigned char)text[end - 1]); end--)
		text[end - 1] = '\0';
	return text;
}

static bool is_name_with(const char *text, const char *signs)
{
	if (!isalnum((unsigned char)text[0]) || strlen(text) >= NAME_BYTES)
		return false;
	for (; *text != '\0'; text++)
		if (!isalnum((unsigned char)*text) && strchr(signs, *text) == NULL)
			return false;
	return true;
}

bool text_is_name(const char *text)
{
	return is_name_with(text, "-_.");
}

bool text_is_test_name(const char *text)
{
	const char *const colon = strchr(text, ':');

	return is_name_with(text, "-_.:") && (colon == NULL || text_is_name(colon + 1));
}

static bool same_letter(char left, char right)
{
	return tolower((unsigned char)left) == tolower((unsigned char)right);
}

size_t text_distance(const char *left, const char *right)
{
	const size_t rows = strnlen(left, NAME_BYTES);
	const size_t columns = strnlen(right, NAME_BYTES);
	uint64_t edits[NAME_BYTES + 1][NAME_BYTES + 1] = {{0}};

	for (size_t i = 0; i <= rows; i++) {
		for (size_t j = 0; j <= columns; j++) {
			if (i == 0 || j == 0) {
				edits[i][j] = i + j;
				continue;
			}
			edits[i][j] = least(least(edits[i - 1][j], edits[i][j - 1]) + 1,
					    edits[i - 1][j - 1] +
						    !same_letter(left[i - 1], right[j - 1]));
			if (i > 1 && j > 1 && same_letter(left[i - 1], right[j - 2]) &&
			    same_letter(left[i - 2], right[j - 1]))
				edits[i][j] = least(edits[i][j], edits[i - 2][j - 2] + 1);
		}
	}
	return (size_t)edits[rows][columns];
}

void join_onto(char **list, const char *separator, const char *item)
{
	char *const longer =
		*list != NULL ? text_format("%s%s%s", *list, separator, item) : text_copy(item);

	free(*list);
	*list = longer;
}

void join_take(char **list, const char *separator, char *item)
{
	join_onto(list, separator, item);
	free(item);
}

void list_onto(char **list, const char *item, bool is_last)
{
	join_onto(list, is_last ? " or " : ", ", item);
}

char *text_printable_copy(const char *text)
{
	char *const copy = text_copy(text != NULL ? text : "");

	text_make_printable(copy);
	return copy;
}
