#include "judge/verdict/change.h"

#include <math.h>

/* However noisy a metric is, a row passes a loss of this many margins less than once in ten times.
 */
static const double MARGINS_TO_EXCLUDE = 4;
static const double EXCLUDING_ALPHA = 0.15; /* on both sides together */

double change_on(const struct change *change, enum metric metric)
{
	return change->estimates[metric].known
		       ? as_percent(change->estimates[metric].interval.centre)
		       : NAN;
}

double change_percent(const struct change *change)
{
	return as_percent(change->estimate.interval.centre);
}

double change_low(const struct change *change)
{
	return as_percent(change->estimate.interval.centre - change->estimate.interval.below);
}

double change_high(const struct change *change)
{
	return as_percent(change->estimate.interval.centre + change->estimate.interval.above);
}

double change_detectable(const struct change *change)
{
	const double loss = -as_percent(-change->estimate.interval.above);

	return isnan(loss) ? NAN : fmax(loss, change->margin_percent);
}

/* A metric that rests on prices counts only where it decides the row. */
static bool is_measure_of_loss(const struct change *change, enum metric metric)
{
	return change->estimates[metric].known &&
	       (METRIC_TABLE[metric].authority > MAY_SAY_SLOWER || metric == change->basis);
}

double change_loss(const struct change *change)
{
	double loss = -change_percent(change);

	for (enum metric metric = EVENTS; metric < METRICS; metric++)
		if (is_measure_of_loss(change, metric))
			loss = fmax(loss, -change_on(change, metric));
	return loss;
}

double change_size(const struct change *change)
{
	/* Nothing prices a migration, so such a row must not lead. */
	static const double CROSSINGS_WEIGHT = 0.01;
	const double centre = fabs(change->estimate.interval.centre);

	if (change->scaling.rate.is_known)
		return fabs(change->scaling.rate.change);
	if (change->basis == METRIC_CROSSINGS)
		return CROSSINGS_WEIGHT * centre;
	return change->time.is_known ? fmax(centre, fabs(change->time.change)) : centre;
}

/* Whether the metric keeps its own margin, if that is wider than the row's. */
static bool is_noisier(const struct change *change, enum metric metric)
{
	return metric != change_own_metric(change) || metric == METRIC_CROSSINGS;
}

static double margin_for(const struct change *change, enum metric metric)
{
	return fmax(change->margin_percent,
		    is_noisier(change, metric) ? METRIC_TABLE[metric].margin_percent : 0);
}

bool change_may_have_moved(const struct change *change)
{
	return change_has_moved(change) || fabs(change_percent(change)) > change->margin_percent;
}

bool change_is_plain_loss(const struct change *change)
{
	for (enum metric metric = EVENTS; metric < METRICS; metric++) {
		const struct contrast *const contrast = &change->estimates[metric].contrast;

		if (is_measure_of_loss(change, metric) && contrast->units[NEW] > 1 &&
		    as_percent(contrast->highest) < -PLAIN_LOSS_PERCENT)
			return change->verdict == VERDICT_INCONCLUSIVE;
	}
	return false;
}

enum verdict change_verdict_on(const struct change *change, enum metric metric)
{
	return verdict_on(change->estimates[metric].interval, margin_for(change, metric));
}

static enum verdict verdict_by(const struct change *change, enum metric metric)
{
	static const enum authority NEEDED[] = {[VERDICT_SLOWER] = MAY_SAY_SLOWER,
						[VERDICT_FASTER] = MAY_SAY_FASTER,
						[VERDICT_SAME] = MAY_SAY_SAME};
	const struct interval interval = change->estimates[metric].interval;
	const double resolution = METRIC_TABLE[metric].resolution_percent;
	enum verdict verdict = change_verdict_on(change, metric);

	/* A test's own margin has room for the noise of its boots. It must not hide an exact
	 * change. One line has little of the noise of all, so it is held to the narrowest. */
	if (change->has_own_margin && resolution > 0) {
		if (as_percent(interval.centre + interval.above) < -resolution ||
		    (metric == METRIC_HOTTEST_LINE &&
		     verdict_on(interval, resolution) == VERDICT_SLOWER))
			verdict = VERDICT_SLOWER;
		if (as_percent(interval.centre - interval.below) > resolution)
			verdict = VERDICT_FASTER;
	}
	return change->estimates[metric].known && METRIC_TABLE[metric].authority >= NEEDED[verdict]
		       ? verdict
		       : VERDICT_INCONCLUSIVE;
}

static bool speaks_against(const struct change *change, enum metric metric)
{
	const struct estimate *const estimate = &change->estimates[metric];

	return -change_on(change, metric) > margin_for(change, metric) ||
	       (estimate->known && METRIC_TABLE[metric].is_required &&
		change_verdict_on(change, metric) >= VERDICT_INCONCLUSIVE) ||
	       (estimate->known && METRIC_TABLE[metric].authority == MAY_SAY_SAME &&
		-as_percent(
			estimate->interval.centre -
			student_interval(0, estimate->contrast.variance, EXCLUDING_ALPHA).below) >
			MARGINS_TO_EXCLUDE * change->margin_percent);
}

static void settle(struct change *change, enum metric basis, enum verdict verdict)
{
	change->basis = basis;
	change->estimate = change->estimates[basis];
	change->verdict = verdict;
}

/* The first metric with that verdict stands for the row, unless another clearly lost more. */
static bool settle_as(struct change *change, enum verdict verdict)
{
	for (enum metric metric = EVENTS; metric < METRICS; metric++) {
		const struct interval interval = change->estimates[metric].interval;

		if (verdict_by(change, metric) == verdict &&
		    (change->verdict != verdict ||
		     (verdict == VERDICT_SLOWER && is_measure_of_loss(change, metric) &&
		      interval.centre + interval.above < change->estimate.interval.centre)))
			settle(change, metric, verdict);
	}
	return change->verdict == verdict;
}

void change_decide(struct change *change)
{
	settle(change,
	       isnan(change->estimates[METRIC_CYCLES].interval.below) ? change_own_metric(change)
								      : METRIC_CYCLES,
	       VERDICT_INCONCLUSIVE);
	change->contested = false;
	if (settle_as(change, VERDICT_SLOWER) ||
	    !(settle_as(change, VERDICT_FASTER) || settle_as(change, VERDICT_SAME)))
		return;
	for (enum metric metric = EVENTS; metric < METRICS && !change->contested; metric++) {
		change->contested = speaks_against(change, metric);
		if (change->contested)
			settle(change, metric, VERDICT_INCONCLUSIVE);
	}
}

enum blame change_blame(const struct change *change, double loss_percent)
{
	bool cleared = false;
	bool suspected = false;

	if (change->is_stray && !change_has_moved(change))
		return BLAME_OPEN;
	for (enum metric metric = EVENTS; metric < METRICS; metric++) {
		if (!change->estimates[metric].known)
			continue;

		const double loss =
			fmax(loss_percent,
			     is_noisier(change, metric) ? METRIC_TABLE[metric].margin_percent : 0);
		const enum blame blame = blame_on(change->estimates[metric].interval, loss);

		if (blame == BLAME_BAD)
			return BLAME_BAD;
		cleared |= (blame == BLAME_GOOD || metric == METRIC_CROSSINGS) &&
			   METRIC_TABLE[metric].authority == MAY_SAY_SAME;
		suspected |= -change_on(change, metric) > loss;
	}
	return cleared && !suspected ? BLAME_GOOD : BLAME_OPEN;
}

bool line_is_telling(const struct change *change, const struct source_count *line)
{
	const double difference = change_percent(change) < 0 ? difference_of(line->figures)
							     : -difference_of(line->figures);

	return difference >
	       (line->is_in_diff ? 0.02 : 0.05) * fabs(change->explanation.source_change);
}

const struct source_count *leading_line(const struct change *change)
{
	for (size_t i = 0; i < change->explanation.source_count; i++)
		if (line_is_telling(change, &change->explanation.source[i]))
			return &change->explanation.source[i];
	return NULL;
}
