/* One verdict from what the cycles, the stalls and the classic rate each say. */
#include "judge/compare/internal.h"

#include <math.h>

/* Cycles are the sharpest, so they come first and get the most of a row's error rate. */
static const enum basis PREFERRED[BASES] = {BASIS_CYCLES, BASIS_RATE, BASIS_STALLS, BASIS_WEIGHTED};

double basis_alpha(enum basis basis, bool has_cycles, double alpha)
{
	return !has_cycles ? alpha : basis == BASIS_CYCLES ? alpha / 2 : alpha / 4;
}

double change_on(const struct change *change, enum basis basis)
{
	return change->estimates[basis].known ? as_percent(change->estimates[basis].interval.centre)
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

double change_loss(const struct change *change)
{
	double loss = -change_percent(change);

	for (int basis = 0; basis < BASES; basis++)
		if (basis == BASIS_RATE ? -change_on(change, basis) > PLAIN_LOSS_PERCENT
					: basis != BASIS_WEIGHTED)
			loss = fmax(loss, -change_on(change, basis));
	return loss;
}

bool change_is_beyond_limit(const struct comparison *comparison, const struct change *change)
{
	return change_loss(change) > comparison->strictness.fail_over_percent;
}

static enum verdict verdict_by(const struct change *change, enum basis basis)
{
	return change->estimates[basis].known
		       ? verdict_on(change->estimates[basis].interval, change->margin_percent)
		       : VERDICT_INCONCLUSIVE;
}

static bool speaks_against(const struct change *change, enum basis basis)
{
	const double loss = -change_on(change, basis);

	if (basis != BASIS_RATE)
		return loss > change->margin_percent;
	return loss > fmax(PLAIN_LOSS_PERCENT, change->margin_percent) ||
	       (change->estimates[basis].known && change->estimates[basis].fell_every_time);
}

static void settle(struct change *change, enum basis basis, enum verdict verdict)
{
	change->basis = basis;
	change->estimate = change->estimates[basis];
	change->verdict = verdict;
}

static bool settle_as(struct change *change, enum verdict verdict)
{
	for (size_t i = 0; i < BASES; i++) {
		/* That there are no more stalls says nothing of the loops between them. Prices are
		 * a guess, which may find a loss but clears nothing. */
		if (verdict_by(change, PREFERRED[i]) != verdict ||
		    (PREFERRED[i] == BASIS_STALLS && verdict == VERDICT_SAME) ||
		    (PREFERRED[i] == BASIS_WEIGHTED && verdict != VERDICT_SLOWER))
			continue;
		settle(change, PREFERRED[i], verdict);
		return true;
	}
	return false;
}

/* Cycles that lost 3% must not stand for a rate that is known to have halved. */
static void show_worst_loss(struct change *change)
{
	for (size_t i = 0; i < BASES; i++)
		if (PREFERRED[i] != BASIS_WEIGHTED &&
		    verdict_by(change, PREFERRED[i]) == VERDICT_SLOWER) {
			const struct interval *const other =
				&change->estimates[PREFERRED[i]].interval;

			if (other->centre + other->above < change->estimate.interval.centre)
				settle(change, PREFERRED[i], VERDICT_SLOWER);
		}
}

void decide(struct change *change)
{
	if (settle_as(change, VERDICT_SLOWER)) {
		show_worst_loss(change);
		return;
	}
	if (!settle_as(change, VERDICT_FASTER) && !settle_as(change, VERDICT_SAME)) {
		settle(change, change->estimates[BASIS_CYCLES].known ? BASIS_CYCLES : BASIS_RATE,
		       VERDICT_INCONCLUSIVE);
		return;
	}
	for (size_t i = 0; i < BASES && !change->contested; i++) {
		if (PREFERRED[i] == change->basis || !speaks_against(change, PREFERRED[i]))
			continue;
		settle(change, PREFERRED[i], VERDICT_INCONCLUSIVE);
		change->contested = true;
	}
}

enum blame change_blame(const struct change *change, double loss_percent)
{
	bool cleared = false;
	bool suspected = false;

	for (int basis = 0; basis < BASES; basis++) {
		if (!change->estimates[basis].known)
			continue;

		const enum blame blame = blame_on(change->estimates[basis].interval, loss_percent);

		if (blame == BLAME_BAD)
			return BLAME_BAD;
		cleared |= blame == BLAME_GOOD && basis != BASIS_STALLS && basis != BASIS_WEIGHTED;
		suspected |= -change_on(change, basis) > loss_percent;
	}
	return cleared && !suspected ? BLAME_GOOD : BLAME_OPEN;
}
