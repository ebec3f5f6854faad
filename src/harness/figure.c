#include "harness/figure.h"

#include "base/base.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define SEPARATORS ",;|"
#define PER(time) "(.?)((/ ?|per[ _-])(" time "))([^a-z]|$)"
#define SHORT(words) "(^|[^a-z])(" words ")([^a-z]|$)"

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

static bool find_number(const char *line, const char *pattern, const regmatch_t found[2],
			double *number, regmatch_t *place)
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
	*place = (regmatch_t){.rm_so = (regoff_t)(start - line), .rm_eo = (regoff_t)(end - line)};
	if (start > line && (strchr(DIGITS ".-", start[-1]) != NULL || is_in_word ||
			     (!is_led && may_join(line, start - 1))))
		return false;
	return is_closed ? !is_digit(*end) : !goes_on(end) && !may_join(line, end);
}

/* Whether a digit comes before any separator, in this direction. */
static bool finds_number(const char *line, const char *place, int step)
{
	while (place >= line && strchr(SEPARATORS DIGITS, *place) == NULL)
		place += step;
	return place >= line && is_digit(*place);
}

enum owner { OURS, ANOTHER, EITHER };

/* Which number a unit belongs to. The pattern may name it, or it stands beside the number. */
static enum owner owner_of(const char *line, regmatch_t unit, regmatch_t match, regmatch_t number)
{
	const bool leads = unit.rm_so < number.rm_so;
	const char *const after = line + unit.rm_eo;
	const char *const gap = leads ? after : line + number.rm_eo;
	const char *const gap_end = line + (leads ? number.rm_so : unit.rm_so);
	/* A match that ends in `ops` names `ops/s`. */
	const bool is_named =
		unit.rm_so < match.rm_eo + (line[match.rm_eo] == '/') && unit.rm_eo > match.rm_so;
	const bool has_rival =
		leads ? finds_number(line, line + unit.rm_so, -1) : finds_number(line, after, 1);

	if (gap + strcspn(gap, DIGITS) < gap_end)
		return !is_named || !leads ? ANOTHER : has_rival ? EITHER : OURS;
	if (is_named || (leads && !has_rival))
		return OURS;
	if (gap + strcspn(gap, SEPARATORS) < gap_end)
		return ANOTHER;
	if (!has_rival)
		return OURS;
	if (strspn(after + strspn(after, ")] "), ":=") > 0)
		return leads ? OURS : ANOTHER;
	return EITHER;
}

/* Sets the time that the figure is a rate over, if it is one. False if that is in doubt. */
static bool find_period(const char *line, regmatch_t match, regmatch_t number,
			struct figure *figure)
{
	static const struct {
		const char *unit; /* in its second group */
		double seconds;
	} RATES[] = {{PER("s|secs?|seconds?"), 1},       {PER("ms|msec|millisecond"), 1e-3},
		     {PER("us|usec|microsecond"), 1e-6}, {PER("min|minute"), 60},
		     {PER("h|hr|hour"), 3600},           {SHORT("iops|[flpqrt]ps|[kmg]?bps"), 1},
		     {SHORT("tpmc?|nopm"), 60}};
	bool is_in_doubt = false;

	for (size_t i = 0; i < COUNT_OF(RATES); i++) {
		regex_t unit;
		regmatch_t parts[3];

		regcomp(&unit, RATES[i].unit, REG_EXTENDED | REG_ICASE);
		for (regoff_t at = 0; regexec(&unit, line + at, COUNT_OF(parts), parts, 0) == 0;
		     at += parts[2].rm_eo) {
			const regmatch_t word = {.rm_so = at + parts[2].rm_so,
						 .rm_eo = at + parts[2].rm_eo};
			const enum owner owner = owner_of(line, word, match, number);

			is_in_doubt |= owner == EITHER;
			if (owner == OURS)
				figure->period_s = RATES[i].seconds;
		}
		regfree(&unit);
	}
	return figure->period_s > 0 || !is_in_doubt;
}

const char *figure_in_match(const char *line, const char *pattern, const regmatch_t found[2],
			    struct figure *figure)
{
	regmatch_t place;

	if (!find_number(line, pattern, found, &figure->number, &place))
		return "finds no number, or only a part of one, in this line";
	if (!find_period(line, found[0], place, figure))
		return "cannot tell which number is the rate (match the rate and its unit) in this "
		       "line";

	/* Operations are whole. This may be a rate whose unit is in a table's head. */
	const size_t whole = strspn(line + place.rm_so, DIGITS ",");
	const size_t length = (size_t)(place.rm_eo - place.rm_so);

	if (figure->period_s == 0 && whole + 1 < length &&
	    line[(size_t)place.rm_so + whole] == '.' && strcspn(line + place.rm_so, "eE") >= length)
		return "finds a fraction with no unit (have the command print a whole total, or /s "
		       "after a rate) in this line";
	return NULL;
}
