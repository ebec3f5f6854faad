/* Intervals for a change in the logarithm of a rate, and the verdict that one supports. */
#ifndef KINDEX_INTERVAL_H
#define KINDEX_INTERVAL_H

#include "stats/moments.h"

#include <stdbool.h>
#include <stdint.h>

/* For all the rows of a comparison together. */
#define FAMILY_ALPHA 0.05

/* An estimated variance, and how well it is known. `df` is its degrees of freedom, which are
 * infinite for one that is assumed. */
struct variance {
	double value;
	double df;
};

/* It reaches this far to each side of its centre, or NAN if there is no interval. */
struct interval {
	double centre;
	double below;
	double above;
};

/* From the best to the worst: a comparison's verdict is the greatest of its rows'. Only a whole one
 * is untested: no test ran the code that changed. */
enum verdict {
	VERDICT_SAME,
	VERDICT_FASTER,
	VERDICT_INCONCLUSIVE,
	VERDICT_UNTESTED,
	VERDICT_SLOWER
};

/* For bisect; likewise, a commit's is the greatest of its tests'. */
enum blame { BLAME_GOOD, BLAME_OPEN, BLAME_BAD };

/* Of a sum of independent terms, with Welch and Satterthwaite's degrees of freedom. */
struct variance variance_sum(struct variance first, struct variance second);
struct variance variance_of_mean(const struct moments *values);

struct interval student_interval(double centre, struct variance variance, double alpha);

/* For samples that are looked at when there are `first_look` of them, again at each doubling, and
 * once more if time runs out. This is the share of the error rate that the look at `count` spends.
 * The shares add up to one, so an interval holds at whichever look measuring stopped. */
double look_share(uint64_t count, uint64_t first_look);

double as_percent(double logarithm);
enum verdict verdict_on(struct interval interval, double margin_percent);
const char *verdict_name(enum verdict verdict);

/* Bad if the interval lies wholly beyond that loss, and good if wholly short of it. */
enum blame blame_on(struct interval interval, double loss_percent);

/* Whether there is a look at this many samples. */
bool is_look(uint64_t count, uint64_t first_look);

#endif
