#include "model/baseline/baseline.h"

#include "base/files.h"
#include "base/number.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define BLANKS " \t"

enum { INDEX_BASE_FIELDS = 6, INDEX_BASE_UNIT = 2, INDEX_BASE_SCORE = 4, TEXT_MAX_BYTES = 1000 };

static bool same_word(const char *left, const char *right)
{
	return strcasecmp(left, right) == 0;
}

/* Ends the next word and moves `rest` past it. At the end of the line the word is empty. */
static char *next_word(char **rest, const char *separators)
{
	char *const word = *rest + strspn(*rest, separators);

	*rest = word + strcspn(word, separators);
	if (**rest != '\0')
		*(*rest)++ = '\0';
	return word;
}

static double parse_figure(const struct source *source, const char *name, const char *word)
{
	double figure = 0;

	if (*word == '\0')
		source_refuse(source, "'%s' has no value", name);
	if (strchr(word, ',') != NULL)
		source_refuse(source,
			      "'%s' is ambiguous (write no thousands separator, and a point for "
			      "decimals)",
			      word);
	if (!parse_real(word + (*word == '-' || *word == '+'), &figure))
		source_refuse(source,
			      "'%s' is not a number (a line is a test's short name and its rate)",
			      word);
	if (*word == '-' || figure == 0)
		source_refuse(source, "%s must be above zero, not %s", name, word);
	if (!baseline_figure_fits(figure))
		source_refuse(source, "%s is outside the range of 0.000001 to 1e15", word);
	return figure;
}

static struct reference *add_reference(const struct source *source, struct baseline *baseline,
				       const char *test, const char *figure)
{
	if (!text_is_test_name(test))
		source_refuse(source, "'%s' is not a test's short name", test);

	const double rate = parse_figure(source, test, figure);

	if (baseline_find(baseline, test) != NULL)
		source_refuse(source, "'%s' stands twice, which is ambiguous", test);
	if (baseline->reference_count == BASELINE_MAX_REFERENCES)
		source_refuse(source, "more than %d tests", BASELINE_MAX_REFERENCES);

	struct reference *const reference = APPEND(baseline->references, baseline->reference_count);

	reference->test = text_copy(test);
	reference->rate = rate;
	return reference;
}

/* name|seconds|unit|sum|score|iterations */
static void parse_index_base_line(const struct source *source, struct baseline *baseline,
				  char *line)
{
	const char *fields[INDEX_BASE_FIELDS];
	size_t count = 0;

	line[strcspn(line, "#")] = '\0';
	for (; line != NULL && count < INDEX_BASE_FIELDS; count++) {
		char *const bar = strchr(line, '|');

		if (bar != NULL)
			*bar = '\0';
		fields[count] = text_trim(line);
		line = bar != NULL ? bar + 1 : NULL;
	}
	if (count != INDEX_BASE_FIELDS || line != NULL)
		source_refuse(source, "an index.base line has six fields, separated by '|'");
	else
		add_reference(source, baseline, fields[0], fields[INDEX_BASE_SCORE])->unit =
			text_copy(fields[INDEX_BASE_UNIT]);
}

static bool is_unit(const char *word)
{
	static const char *const UNITS[] = {"lps", "lpm", "KBps", "MWIPS", "MB/s",
					    "MHz", "ns",  "us",   "ms",    "s"};

	for (size_t i = 0; i < COUNT_OF(UNITS); i++)
		if (same_word(word, UNITS[i]))
			return true;
	return false;
}

static void require_end(const struct source *source, const char *word)
{
	if (*word != '\0' && *word != '#')
		source_refuse(source, "'%s' after the value makes this line ambiguous", word);
}

static void set_text(const struct source *source, char **field, const char *key, char *text)
{
	if (*field != NULL)
		source_refuse(source, "'%s' stands twice, which is ambiguous", key);
	if (strlen(text) > TEXT_MAX_BYTES)
		source_refuse(source, "the text after '%s' is over %d bytes", key, TEXT_MAX_BYTES);
	free(*field);
	*field = text_copy(text_trim(text));
}

/* TEST RATE [UNIT] [version N] [cycles N] [derived HOW] */
static void parse_reference(const struct source *source, struct baseline *baseline,
			    const char *test, char *rest)
{
	struct reference *const reference =
		add_reference(source, baseline, test, next_word(&rest, BLANKS));
	const char *word = next_word(&rest, BLANKS);

	if (is_unit(word)) {
		reference->unit = text_copy(word);
		word = next_word(&rest, BLANKS);
	}
	if (same_word(word, "version")) {
		if (!parse_whole(next_word(&rest, BLANKS), &reference->version))
			source_refuse(source, "a workload version is a whole number");
		word = next_word(&rest, BLANKS);
	}
	if (same_word(word, "cycles")) {
		reference->cycles = parse_figure(source, word, next_word(&rest, BLANKS));
		word = next_word(&rest, BLANKS);
	}
	if (same_word(word, "derived"))
		set_text(source, &reference->derivation, word, rest);
	else
		require_end(source, word);
}

static void check_format(const struct source *source, char *rest)
{
	uint64_t format = 0;

	if (!parse_whole(next_word(&rest, BLANKS), &format) || format == 0)
		source_refuse(source, "a format is a whole number");
	if (format > BASELINE_FORMAT)
		source_refuse(source,
			      "baseline format %" PRIu64
			      " is newer than this kindex (upgrade kindex)",
			      format);
}

static void parse_line(const struct source *source, struct baseline *baseline, char *rest)
{
	const char *const key = next_word(&rest, BLANKS "=:");

	rest += strspn(rest, BLANKS);
	rest += *rest == '=' || *rest == ':';
	if (same_word(key, "format")) {
		check_format(source, rest);
	} else if (same_word(key, "name")) {
		set_text(source, &baseline->name, key, rest);
	} else if (same_word(key, "machine")) {
		set_text(source, &baseline->machine, key, rest);
	} else if (same_word(key, "source")) {
		set_text(source, &baseline->source, key, rest);
	} else if (same_word(key, "index")) {
		if (baseline->own_index != 0)
			source_refuse(source, "'index' stands twice, which is ambiguous");
		baseline->own_index = parse_figure(source, key, next_word(&rest, BLANKS));
		require_end(source, next_word(&rest, BLANKS));
	} else if (text_distance(key, "index") == 1) {
		source_refuse(source, "'%s' is no test (is it 'index'?)", key);
	} else {
		parse_reference(source, baseline, key, rest);
	}
}

static struct baseline *parse_lines(struct source *source)
{
	struct baseline *const baseline = allocate(1, sizeof *baseline);

	while (source_next(source)) {
		source_require_text(source);

		char *const line = text_trim(source->line.text);
		const char *const after_key = line + strcspn(line, BLANKS "|");

		if (strchr(line, '\r') != NULL)
			source_refuse(source,
				      "lines end in a bare CR (save the file with LF or CRLF)");
		if (*line == '\0' || *line == '#')
			continue;
		if (after_key[strspn(after_key, BLANKS)] == '|')
			parse_index_base_line(source, baseline, line);
		else
			parse_line(source, baseline, line);
	}
	if (baseline->reference_count == 0)
		source_refuse(source,
			      "this baseline has no figures (a line is, say, 'pipe 12440')");
	if (baseline->own_index == 0)
		baseline->own_index = BASELINE_USUAL_INDEX;
	if (baseline->name == NULL) {
		baseline->name = text_copy(path_last_part(source->path));
		if (text_ends_with(baseline->name, BASELINE_SUFFIX))
			*strrchr(baseline->name, '.') = '\0';
	}
	return baseline;
}

struct baseline *baseline_read(struct source *source)
{
	if (source == NULL)
		return NULL;

	struct baseline *baseline = parse_lines(source);

	if (error_is_set(source->error)) {
		baseline_free(baseline);
		baseline = NULL;
	}
	source_close(source);
	return baseline;
}

static void print_text(FILE *out, const char *before, const char *text, const char *after)
{
	if (text == NULL)
		return;

	char *const line = text_format("%.*s", TEXT_MAX_BYTES, text);

	text_make_printable(line);
	fprintf(out, "%s%s%s", before, line, after);
	free(line);
}

void baseline_print(const struct baseline *baseline, FILE *out)
{
	fprintf(out, "format %d\n", BASELINE_FORMAT);
	print_text(out, "name ", baseline->name, "\n");
	print_text(out, "machine ", baseline->machine, "\n");
	print_text(out, "source ", baseline->source, "\n");
	fprintf(out, "index %.15g\n\n", baseline->own_index);
	for (size_t i = 0; i < baseline->reference_count; i++) {
		const struct reference *const reference = &baseline->references[i];

		fprintf(out, "%s %.15g", reference->test, reference->rate);
		if (reference->unit != NULL && is_unit(reference->unit))
			fprintf(out, " %s", reference->unit);
		if (reference->version > 0)
			fprintf(out, " version %" PRIu64, reference->version);
		if (reference->cycles > 0)
			fprintf(out, " cycles %.7g", reference->cycles);
		print_text(out, " derived ", reference->derivation, "");
		fputc('\n', out);
	}
}
