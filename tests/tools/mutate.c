/* mutate SEED FILE: prints the file with a few seeded changes, for tests/cli/fuzz.bats. */
#include "base/base.h"
#include "base/bytes.h"
#include "base/number.h"
#include "stats/random.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CHANGES = 4 };
enum change {
	REPLACE_BYTE,
	REPLACE_NUMBER,
	INSERT_WORD,
	DROP_LINE,
	REPEAT_LINE,
	MOVE_LINE,
	CUT,
	CHANGES
};

static const char *const WORDS[] = {
	"0",
	"0.0",
	"1",
	"-1",
	"1e308",
	"1e-320",
	"nan",
	"18446744073709551615",
	"99999999999999999999999.9",
	"0.000001",
	"4294967296",
	"\n",
	"=\n",
	"=0A",
	"=00",
	" ",
	"%",
	"%00",
	"%1B[2J",
	"\r",
	"\xff",
	"<b>",
	"\"",
	"\\",
	"&",
	"> ",
	"(",
	"---",
	"samples)",
	"instructions",
	"ns",
};

/* Puts `insert` in the place of the bytes from `from` up to `to`. */
static void splice(struct bytes *file, size_t from, size_t to, const void *insert, size_t size)
{
	struct bytes changed = {0};

	bytes_add_text(&changed, "\n");
	changed.size = 0;
	bytes_add(&changed, file->data, from);
	bytes_add(&changed, insert, size);
	bytes_add(&changed, file->data + to, file->size - to);
	free(file->data);
	*file = changed;
}

static size_t line_start(const struct bytes *file, size_t place)
{
	while (place > 0 && file->data[place - 1] != '\n')
		place--;
	return place;
}

static size_t line_end(const struct bytes *file, size_t place)
{
	while (place < file->size && file->data[place++] != '\n')
		continue;
	return place;
}

static void replace_number(struct bytes *file, size_t from, const char *word)
{
	while (from < file->size && !isdigit(file->data[from]))
		from++;

	size_t to = from;

	while (to < file->size && (isdigit(file->data[to]) || file->data[to] == '.'))
		to++;
	splice(file, from, to, word, strlen(word));
}

static void change_once(struct bytes *file, uint64_t *random)
{
	const size_t place = (size_t)random_below(random, file->size);
	const size_t start = line_start(file, place);
	const size_t end = line_end(file, place);
	const size_t other = line_start(file, (size_t)random_below(random, file->size));
	const char *const word = WORDS[random_below(random, COUNT_OF(WORDS))];
	const enum change change = (enum change)random_below(random, CHANGES);

	if (change == REPLACE_BYTE)
		file->data[place] = (uint8_t)random_next(random);
	else if (change == REPLACE_NUMBER)
		replace_number(file, place, word);
	else if (change == INSERT_WORD)
		splice(file, place, place, word, strlen(word));
	else if (change == DROP_LINE)
		splice(file, start, end, "", 0);
	else if (change == CUT)
		file->size = place;
	else
		splice(file, other, change == MOVE_LINE ? line_end(file, other) : other,
		       file->data + start, end - start);
}

int main(int count, char **words)
{
	uint64_t random = 0;

	if (count != 3 || !parse_whole(words[1], &random))
		die("usage: mutate SEED FILE");

	struct error error = {0};
	struct bytes file = bytes_of_file(words[2], SIZE_MAX, &error);

	die_on(&error);
	for (uint64_t left = random_below(&random, MOST_CHANGES) + 1; left > 0 && file.size > 0;
	     left--)
		change_once(&file, &random);
	fwrite(file.data, 1, file.size, stdout);
	free(file.data);
	return 0;
}
