#include "harness/figure.h"

#include "base/base.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

enum { THOUSANDS = 3 };

static bool is_digit(char letter)
{
	return isdigit((unsigned char)letter);
}

/* Commas may stand between its thousands. Gives its length. */
static size_t read_number(const char *text, double *number)
{
	size_t length = strspn(text, DIGITS);
	char *end = NULL;

	*number = strtod(text, &end);
	if (length <= THOUSANDS && *end == ',')
		for (; text[length] == ',' && strspn(text + length + 1, DIGITS) == THOUSANDS;
		     length += 1 + THOUSANDS)
			*number = *number * 1000 + strtod(text + length + 1, &end);
	return (size_t)(end - text);
}

/* Whether a comma or a space at this place may stand within a number. */
static bool may_join(const char *line, const char *place)
{
	return place > line && is_digit(place[-1]) &&
	       ((*place == ',' && is_digit(place[1])) ||
		(*place != '\0' && strchr(" '", *place) != NULL &&
		 strspn(place + 1, DIGITS) == THOUSANDS));
}

/* As in 1.5, 1e6, 12k and 12 M. */
static bool goes_on(const char *end)
{
	const char *const prefix = end + (*end == ' ');

	return is_digit(*end) || (*end == '.' && is_digit(end[1])) ||
	       (tolower((unsigned char)*end) == 'e' &&
		is_digit(end[1 + (end[1] == '+' || end[1] == '-')])) ||
	       (*prefix != '\0' && strchr("kKMGT", *prefix) != NULL &&
		!isalpha((unsigned char)prefix[1]));
}

bool figure_in_match(const char *line, const char *pattern, const regmatch_t found[2],
		     double *number)
{
	const regmatch_t span =
		found[1].rm_so >= 0 ? found[1]
		: strchr(pattern, '[') != NULL
			? found[0]
			: (regmatch_t){.rm_so = found[0].rm_eo, .rm_eo = (regoff_t)strlen(line)};
	const char *const start = line + span.rm_so + strcspn(line + span.rm_so, DIGITS);

	if (start >= line + span.rm_eo)
		return false;

	char *const part = text_format("%.*s", (int)(line + span.rm_eo - start), start);
	const char *const end = start + read_number(part, number);
	/* A separator that the pattern names beside its group is meant as one. */
	const bool is_led = found[1].rm_so > found[0].rm_so && start == line + span.rm_so;
	const bool is_closed = end == line + found[1].rm_eo && found[1].rm_eo < found[0].rm_eo;
	const bool is_in_word = found[1].rm_so < 0 && start > line + span.rm_so &&
				isalpha((unsigned char)start[-1]);

	free(part);
	if (start > line && (strchr(DIGITS ".-", start[-1]) != NULL || is_in_word ||
			     (!is_led && may_join(line, start - 1))))
		return false;
	return is_closed ? !is_digit(*end) : !goes_on(end) && !may_join(line, end);
}

bool figure_is_rate(const char *line, regmatch_t match)
{
	const char *start = line + match.rm_so;
	const char *end = line + match.rm_eo;
	regex_t unit;

	while (start > line && isgraph((unsigned char)start[-1]))
		start--;
	while (isgraph((unsigned char)*end))
		end++;

	char *const words = text_format("%.*s", (int)(end - start), start);

	regcomp(&unit, "(/|per[ _-])s(ec(ond)?)?([^a-z]|$)", REG_EXTENDED | REG_ICASE | REG_NOSUB);

	const bool is_rate = regexec(&unit, words, 0, NULL, 0) == 0;

	regfree(&unit);
	free(words);
	return is_rate;
}
