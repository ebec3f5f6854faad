/* One row of a comparison: an estimate by each metric, and the verdict that they give. Every
 * command that judges gets its rows from here. See docs/methods.md. */
#ifndef KINDEX_JUDGE_VERDICT_CHANGE_H
#define KINDEX_JUDGE_VERDICT_CHANGE_H

#include "base/words.h"
#include "judge/analyse/readings.h"
#include "judge/calls/projection.h"
#include "stats/contrast.h"

/* An inconclusive loss of this size is pointed out. */
#define NOTABLE_LOSS_PERCENT 10.0
/* One of this size in every unit fails a job. */
#define PLAIN_LOSS_PERCENT 20.0

/* The change in the logarithm of one metric's speed. */
struct estimate {
	bool known;
	struct interval interval;
	double old_speed;      /* as in a reading's `shown` */
	double figures[SIDES]; /* in the row's unit */
	/* What the interval is made of. */
	struct contrast contrast;
	double alpha;
	double drift;          /* a variance that more units do not average away */
	double biases[BIASES]; /* the new side's less the old side's */
};

struct change {
	const char *test;
	const char *unit;
	uint64_t copies;
	const char *suite; /* or NULL */
	double margin_percent;
	bool has_own_margin; /* the test's, and not one that the user gave */
	struct estimate estimates[METRICS];
	enum metric basis;        /* which decided it */
	struct estimate estimate; /* by that metric */
	enum verdict verdict;
	bool contested;     /* it would have passed, but for its basis */
	struct words hosts; /* of a fleet: those that failed this test, or lost in it */
	bool in_threads;
	/* The rest is for a count. */
	struct explanation explanation;
	struct projection time;
	struct scaling scaling;
	bool is_stray; /* it moved, if only in one boot, for no cause in the changed code */
	const struct change *echo_of; /* a larger finding with the same cause, or NULL */
};

/* From the change's estimates and margin, gives it its basis and verdict. */
void change_decide(struct change *change);

/* By that metric alone, whatever it may say for its row. */
enum verdict change_verdict_on(const struct change *change, enum metric metric);

/* For bisect: whether the loss is known to be beyond the one given, or short of it. */
enum blame change_blame(const struct change *change, double loss_percent);

/* The metric that the test's figure is. */
static inline enum metric change_own_metric(const struct change *change)
{
	return metric_of_unit(change->unit);
}

/* Of its estimate's figures. */
static inline const char *change_unit(const struct change *change)
{
	return METRIC_TABLE[change->basis].unit != NULL ? METRIC_TABLE[change->basis].unit
							: change->unit;
}

/* For ordering findings: the logarithm of the change in speed, by a model where that says more. */
double change_size(const struct change *change);

static inline bool change_has_moved(const struct change *change)
{
	return change->verdict == VERDICT_SLOWER || change->verdict == VERDICT_FASTER;
}

/* Also true if it is inconclusive, and its estimate lies beyond the margin. */
bool change_may_have_moved(const struct change *change);

/* Whether it is inconclusive, though each of two or more units lost more than PLAIN_LOSS_PERCENT.
 */
bool change_is_plain_loss(const struct change *change);

/* Whether the line holds enough of the change to be named. */
bool line_is_telling(const struct change *change, const struct source_count *line);

/* The line that moved most as the row did, or NULL. */
const struct source_count *leading_line(const struct change *change);

/* All in percent. The bounds are NAN if there is no interval. */
double change_percent(const struct change *change);
double change_low(const struct change *change);
double change_high(const struct change *change);
double change_on(const struct change *change, enum metric metric); /* NAN if it lacks that */
double change_loss(const struct change *change);                   /* the largest, by any metric */
double change_detectable(const struct change *change); /* the least that it could have shown */

#endif
