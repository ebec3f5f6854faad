#include "render/json/json.h"

#include "base/text.h"
#include "render/words.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static void print_quoted(FILE *out, const char *text)
{
	fputc('"', out);
	while (*text != '\0') {
		const unsigned char first = (unsigned char)*text;
		const size_t bytes = text_character_bytes(text);

		if (bytes == 0)
			fputs("\\ufffd", out);
		else if (first == '"' || first == '\\')
			fprintf(out, "\\%c", first);
		else if (first < ' ' || first == 0x7f)
			fprintf(out, "\\u%04x", first);
		else
			fwrite(text, 1, bytes, out);
		text += bytes > 0 ? bytes : 1;
	}
	fputc('"', out);
}

static void begin_member(struct json *json, const char *key)
{
	if (json->depth > 0)
		fprintf(json->out, "%s\n%*s", json->has_members ? "," : "", 2 * json->depth, "");
	json->has_members = true;
	if (key != NULL) {
		print_quoted(json->out, key);
		fputs(": ", json->out);
	}
}

void json_open(struct json *json, const char *key, char bracket)
{
	begin_member(json, key);
	fputc(bracket, json->out);
	json->depth++;
	json->has_members = false;
}

void json_close(struct json *json, char bracket)
{
	json->depth--;
	if (json->has_members)
		fprintf(json->out, "\n%*s", 2 * json->depth, "");
	fprintf(json->out, "%c%s", bracket, json->depth == 0 ? "\n" : "");
	json->has_members = true;
}

void json_text(struct json *json, const char *key, const char *text)
{
	begin_member(json, key);
	if (text != NULL)
		print_quoted(json->out, text);
	else
		fputs("null", json->out);
}

void json_texts(struct json *json, const char *key, char *const *texts, size_t count)
{
	json_open(json, key, '[');
	for (size_t i = 0; i < count; i++)
		json_text(json, NULL, texts[i]);
	json_close(json, ']');
}

void json_real(struct json *json, const char *key, double value)
{
	begin_member(json, key);
	if (isfinite(value))
		fprintf(json->out, "%.15g", value);
	else
		fputs("null", json->out);
}

void json_whole(struct json *json, const char *key, uint64_t value)
{
	begin_member(json, key);
	fprintf(json->out, "%" PRIu64, value);
}

void json_truth(struct json *json, const char *key, bool value)
{
	begin_member(json, key);
	fputs(value ? "true" : "false", json->out);
}

void json_notes(struct json *json, const char *noun, const struct notes *notes)
{
	char *const keys[] = {text_format("%ss", noun), text_format("%s_ids", noun)};
	struct words sentences = {0};
	struct words ids = {0};

	for (size_t i = 0; i < notes->count; i++) {
		words_take_once(&sentences, note_words(&notes->items[i]));
		if (ids.count == sentences.count)
			continue;
		words_add(&ids, NOTE_TABLE[notes->items[i].kind].name);
		for (char *letter = ids.list[ids.count - 1]; *letter != '\0'; letter++)
			*letter = (char)tolower((unsigned char)*letter);
	}
	json_texts(json, keys[0], sentences.list, sentences.count);
	json_texts(json, keys[1], ids.list, ids.count);
	words_free(&sentences);
	words_free(&ids);
	free(keys[0]);
	free(keys[1]);
}
