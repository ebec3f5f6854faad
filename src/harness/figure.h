/* Finds a number in a line that another program printed. */
#ifndef KINDEX_HARNESS_FIGURE_H
#define KINDEX_HARNESS_FIGURE_H

#include <regex.h>

struct figure {
	double number;
	double period_s; /* 1 for `ops/s`, 60 for `per minute`, and 0 for a total */
};

/* The number is the first group of the match. With none, it is in the match if the pattern has a
 * bracket, and otherwise the first after it. A period that the caller has set stays
 * unless the line names one. Gives NULL, or why the line has no sure figure. */
const char *figure_in_match(const char *line, const char *pattern, const regmatch_t found[2],
			    struct figure *figure);

#endif
