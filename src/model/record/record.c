#include "model/record/record.h"

#include "base/number.h"
#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool decode(char *value)
{
	char *out = value;

	for (const char *in = value; *in != '\0'; in++) {
		if (*in != '%') {
			*out++ = *in;
			continue;
		}
		if (!isxdigit((unsigned char)in[1]) || !isxdigit((unsigned char)in[2]))
			return false;

		const char digits[] = {in[1], in[2], '\0'};
		const unsigned long byte = strtoul(digits, NULL, 16);

		if (byte == 0)
			return false;
		*out++ = (char)byte;
		in += 2;
	}
	*out = '\0';
	return true;
}

/* Ends the word at `text`, and gives what follows it. */
static char *cut_word(char *text)
{
	text += strcspn(text, " ");
	if (*text != '\0')
		*text++ = '\0';
	return text + strspn(text, " ");
}

const char *record_parse(char *line, struct record *record)
{
	record->type = line;
	record->field_count = 0;
	record->bad_key = NULL;

	char *rest = cut_word(line);

	if (!text_is_name(record->type))
		return "this is not a record";
	while (*rest != '\0') {
		char *const key = rest;
		char *value = key + strcspn(key, "= ");

		if (*value != '=' || value == key)
			return "a field is not key=value";
		*value++ = '\0';
		rest = text_equal(key, RECORD_TEXT_KEY) ? value + strlen(value) : cut_word(value);
		if (!decode(value))
			return "a % is not followed by a byte in hexadecimal";
		if (record_find(record, key) != NULL)
			return "a field stands twice";
		if (record->field_count == RECORD_MAX_FIELDS)
			return "too many fields";
		record->fields[record->field_count++] = (struct field){key, value};
	}
	return NULL;
}

bool record_is(const struct record *record, const char *type)
{
	return strcmp(record->type, type) == 0;
}

const char *record_find(const struct record *record, const char *key)
{
	for (size_t i = 0; i < record->field_count; i++)
		if (strcmp(record->fields[i].key, key) == 0)
			return record->fields[i].value;
	return NULL;
}

static bool check(struct record *record, const char *key, bool good)
{
	if (!good && record->bad_key == NULL)
		record->bad_key = key;
	return good;
}

const char *record_text(struct record *record, const char *key)
{
	const char *const value = record_find(record, key);

	check(record, key, value != NULL);
	return value != NULL ? value : "";
}

const char *record_name(struct record *record, const char *key)
{
	const char *const value = record_text(record, key);

	return check(record, key, text_is_test_name(value)) ? value : "";
}

uint64_t record_within(struct record *record, const char *key, uint64_t low, uint64_t high)
{
	uint64_t value = 0;
	const bool good =
		parse_whole(record_text(record, key), &value) && value >= low && value <= high;

	return check(record, key, good) ? value : 0;
}

uint64_t record_whole(struct record *record, const char *key)
{
	return record_within(record, key, 0, UINT64_MAX);
}

double record_real(struct record *record, const char *key)
{
	double value = 0;

	check(record, key, parse_real(record_text(record, key), &value));
	return value;
}

double record_optional_real(struct record *record, const char *key)
{
	return record_find(record, key) != NULL ? record_real(record, key) : NAN;
}
