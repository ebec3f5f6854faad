/* What is particular to rows of counts: their margins, their prices and their causes. */
#include "judge/compare/internal.h"

#include "base/text.h"

#include <math.h>

/* Twice what its boots may differ by, so that an exact count has a narrow one. */
static double fitting_margin(const struct change *change)
{
	enum { STEPS = 2 };
	const double narrowest = METRIC_TABLE[change_own_metric(change)].resolution_percent;
	double reach = 0;

	for (enum metric metric = EVENTS; metric < METRIC_ALL_WORK; metric++)
		reach = fmax(reach, as_percent(change->estimates[metric].interval.below));
	if (!change->has_own_margin || narrowest == 0)
		return change->margin_percent;
	return fmin(change->margin_percent,
		    narrowest * fmax(ceil(2 * reach / narrowest * STEPS) / STEPS, 1));
}

/* What all the samples say, with those that a reading has set aside. */
struct spread {
	struct moments values;
	size_t strays; /* that lie where the other side's mostly do */
};

static struct spread spread_of(const struct readings *readings, enum metric metric,
			       double other_side, double difference)
{
	struct spread spread = {0};

	for (const struct reading *reading = readings->items;
	     reading < readings->items + readings->count; reading++) {
		for (size_t i = 0; reading->metric == metric && i < reading->sample_count; i++) {
			moments_add(&spread.values, reading->samples[i]);
			spread.strays +=
				fabs(reading->samples[i] - other_side) < fabs(difference) / 4;
		}
	}
	return spread;
}

static bool strays_often(const struct spread *spread)
{
	enum { SAMPLES_PER_STRAY = 10 };

	return spread->strays > 0 && spread->strays * SAMPLES_PER_STRAY >= spread->values.count;
}

static void allow_for_odd_samples(const struct readings sides[SIDES], enum metric metric,
				  struct estimate *estimate)
{
	struct interval *const interval = &estimate->interval;
	const double difference = interval->centre;
	const struct spread old =
		spread_of(&sides[OLD], metric, estimate->old_speed + difference, difference);
	const struct spread new = spread_of(&sides[NEW], metric, estimate->old_speed, difference);

	/* One that was set aside may hold a cost that is paid rarely. */
	interval->below = fmax(interval->below, difference - (new.values.mean - old.values.mean));
	/* An allocator may keep to one of two states for many samples. A difference that one kernel
	 * shows by itself is none between the kernels. Crossings have no states, and only noise. */
	if (metric != METRIC_CROSSINGS && (strays_often(&old) || strays_often(&new))) {
		interval->below = fmax(interval->below, difference);
		interval->above = fmax(interval->above, -difference);
	}
}

static void judge_with_prices(const struct run_set runs[SIDES], double alpha, struct change *change)
{
	struct estimate *const weighted = &change->estimates[METRIC_WEIGHTED];
	double counts[COUNTS][SIDES];
	struct readings sides[SIDES];

	read_sides(runs, change, sides);
	readings_judge(sides, alpha, change);
	for (enum metric metric = EVENTS; metric < METRICS; metric++)
		if (change->estimates[metric].known)
			allow_for_odd_samples(sides, metric, &change->estimates[metric]);
	readings_free(&sides[OLD]);
	readings_free(&sides[NEW]);
	change->margin_percent = fitting_margin(change);
	if (weighted->known && mean_counts(runs, change->test, counts)) {
		change->time = project_time(counts);
		/* It is a loss only if it is one at any prices. */
		weighted->interval.above += change->time.high - change->time.change;
		weighted->interval.below += change->time.change - change->time.low;
	}
	change_decide(change);
}

static void widen_to(struct interval *interval, struct interval other)
{
	interval->below = fmax(interval->below, interval->centre - other.centre + other.below);
	interval->above = fmax(interval->above, other.centre + other.above - interval->centre);
}

/* A few boots hardly show how boots vary, and must not know less than one. So a move stands if one
 * pair of boots shows it among all the rows, and each does for this row alone. Its interval is the
 * span of theirs. */
static void take_repeated_move(const struct run_set sides[SIDES], double alpha,
			       const struct change *blank, struct change *change)
{
	struct change spanned = *change;
	size_t pairs = 0;
	bool stands_out = false;

	if (sides[OLD].count == 1 || sides[OLD].count != sides[NEW].count)
		return;
	for (enum metric metric = EVENTS; metric < METRICS; metric++)
		spanned.estimates[metric].interval.below =
			spanned.estimates[metric].interval.above = 0;
	for (size_t i = 0; i < sides[OLD].count; i++) {
		const struct run_set pair[SIDES] = {{&sides[OLD].runs[i], .count = 1},
						    {&sides[NEW].runs[i], .count = 1}};
		struct change own = *blank;

		if (measured_series(sides[OLD].runs[i], own.test, own.copies) == NULL ||
		    measured_series(sides[NEW].runs[i], own.test, own.copies) == NULL)
			continue;
		judge_with_prices(pair, alpha, &own);
		stands_out |= change_has_moved(&own);
		own = *blank;
		judge_with_prices(pair, FAMILY_ALPHA, &own);
		if (!change_has_moved(&own))
			return;
		for (enum metric metric = EVENTS; metric < METRICS; metric++) {
			spanned.estimates[metric].known &= own.estimates[metric].known;
			widen_to(&spanned.estimates[metric].interval,
				 own.estimates[metric].interval);
		}
		pairs++;
	}
	change_decide(&spanned);
	if (pairs > 1 && stands_out && change_has_moved(&spanned))
		*change = spanned;
}

/* A change in any of many rows is one claim, and they share its error rate. That all are the same
 * needs each to be so, and so each may have that rate to itself. */
void judge_counts(struct comparison *comparison, double alpha, struct change *change)
{
	struct change alone = *change;

	judge_with_prices(comparison->sides, alpha, change);
	if (change->verdict != VERDICT_INCONCLUSIVE)
		return;
	take_repeated_move(comparison->sides, alpha, &alone, change);
	if (change->verdict != VERDICT_INCONCLUSIVE)
		return;
	judge_with_prices(comparison->sides, FAMILY_ALPHA, &alone);
	if (alone.verdict == VERDICT_SAME)
		*change = alone;
}

static void explain_count(const struct comparison *comparison, struct change *change,
			  const struct compare_options *options)
{
	double hottest[SHARING_KINDS][SIDES];

	change->explanation = explain_change(
		comparison->sides, change->test,
		change_may_have_moved(change) ? change->basis : NO_METRIC,
		change_may_have_moved(change) && change_percent(change) > 0, options->diff);
	for (int side = OLD; side < SIDES; side++) {
		hottest[SHARED_LINE][side] = change->estimates[METRIC_HOTTEST_LINE].figures[side];
		hottest[SHARED_LOCK][side] = change->estimates[METRIC_HOTTEST_LOCK].figures[side];
	}
	change->scaling = project_scaling(&change->explanation, hottest,
					  options->scale > 0 ? options->scale : DEFAULT_SCALE);
}

static bool has_cause_of(const struct change *change, const struct change *other)
{
	return change_has_moved(change) && change->verdict == other->verdict &&
	       change->explanation.cause_count > 0 && other->explanation.cause_count > 0 &&
	       text_equal(change->explanation.causes[0].name, other->explanation.causes[0].name);
}

/* A row of transfers that only its instructions moved has no line to show for that. */
static bool tells_more(const struct change *change, const struct change *other)
{
	const bool has_lines = change->explanation.source_count > 0;

	return has_lines != (other->explanation.source_count > 0)
		       ? has_lines
		       : change_size(change) > change_size(other);
}

static void find_echo(const struct comparison *comparison, struct change *change)
{
	size_t largest = SIZE_MAX;

	for (size_t i = 0; i < comparison->change_count; i++)
		if (has_cause_of(change, &comparison->changes[i]) &&
		    (largest == SIZE_MAX ||
		     tells_more(&comparison->changes[i], &comparison->changes[largest])))
			largest = i;
	if (largest != SIZE_MAX && &comparison->changes[largest] != change)
		change->echo_of = &comparison->changes[largest];
}

void explain_counts(struct comparison *comparison, const struct compare_options *options)
{
	for (size_t i = 0; i < comparison->change_count; i++)
		explain_count(comparison, &comparison->changes[i], options);
	for (size_t i = 0; i < comparison->change_count; i++)
		find_echo(comparison, &comparison->changes[i]);
	doubt_strays(comparison);
}
