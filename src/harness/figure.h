/* Finds a number in a line that another program printed. */
#ifndef KINDEX_HARNESS_FIGURE_H
#define KINDEX_HARNESS_FIGURE_H

#include <regex.h>
#include <stdbool.h>

/* It is the first group of the match. With none, it is in the match if the pattern has a bracket,
 * and otherwise the first after it. False if that is no number, or may be only a part of one. */
bool figure_in_match(const char *line, const char *pattern, const regmatch_t found[2],
		     double *number);

/* Whether the words that the match touches call it a rate, as `ops/s` and `per second` do. */
bool figure_is_rate(const char *line, regmatch_t match);

#endif
