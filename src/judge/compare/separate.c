/* Runs that were measured apart from each other. */
#include "judge/compare/internal.h"

#include <math.h>
#include <stdlib.h>

/* A test's margin for counts is this many times what its boots should differ by. */
static const double MARGIN_OVER_SPREAD = 5;

/* Leaves out runs that never saw the CPU as quiet as `best_contention`. */
static struct side_evidence steady_evidence(const struct comparison *comparison,
					    const struct measurements *measurements,
					    double best_contention)
{
	struct observation *const observations =
		allocate(measurements->count, sizeof *observations);
	struct side_evidence evidence = {0};
	size_t count = 0;

	for (size_t i = 0; i < measurements->count; i++) {
		const struct measurement *const seen = &measurements->items[i];
		const struct steady *const steady = &seen->steady;

		if (steady->lack != STEADY_KNOWN ||
		    steady->best_contention > best_contention * (1 + QUIET_TOLERANCE))
			continue;
		observations[count++] =
			(struct observation){run_fact(seen->run, "boot_id"), log(steady->rate),
					     steady->variance.value, steady->variance};
		moments_add(&evidence.probe, log(steady->best_narrow_ns));
		moments_add(&evidence.stalls, log(1 - steady->stall_share));
		moments_add(&evidence.others, others_share(seen->run, seen->section));
	}
	if (2 * count >= measurements->count)
		evidence.pooled = pool(observations, count, comparison->across_boots,
				       comparison->kind.boot_spread);
	free(observations);
	return evidence;
}

static struct estimate estimate_from(const struct side_evidence sides[SIDES], enum basis basis,
				     double alpha)
{
	const struct pooled *const old = &sides[OLD].pooled;
	const struct pooled *const new = &sides[NEW].pooled;

	if (old->units == 0 || new->units == 0)
		return (struct estimate){.known = false};

	struct interval interval = student_interval(
		new->mean - old->mean, variance_sum(old->variance, new->variance), alpha);

	interval.reach += possible_bias(sides, basis);
	return (struct estimate){true, {exp(old->mean), exp(new->mean)}, interval};
}

/* Slower probes are a neighbour's doing, unless something ties them to a side. */
static bool kernel_may_move_probes(const struct comparison *comparison,
				   const struct side_evidence classic[SIDES], double alpha)
{
	const double gap = probe_gap(classic);
	const double others_gap = classic[NEW].others.mean - classic[OLD].others.mean;

	if (comparison->other_governors)
		return true;
	if (fabs(gap) <= QUIET_TOLERANCE)
		return false;
	/* A busy kernel thread counts among the others. */
	if ((gap > 0 ? others_gap : -others_gap) > OTHERS_TOLERANCE)
		return true;
	if (classic[OLD].probe.count < FEWEST_UNITS || classic[NEW].probe.count < FEWEST_UNITS)
		return false;

	const struct variance variance = variance_sum(variance_of_mean(&classic[OLD].probe),
						      variance_of_mean(&classic[NEW].probe));

	return fabs(gap) > student_interval(gap, variance, alpha).reach;
}

static void note_basis(struct comparison *comparison, const char *test, enum note_kind fallback,
		       const struct side_evidence steady[SIDES],
		       const struct measurements measurements[SIDES])
{
	const size_t used = steady[OLD].probe.count + steady[NEW].probe.count;
	const size_t all = measurements[OLD].count + measurements[NEW].count;

	if (fallback != NOTE_NONE)
		note(&comparison->notes, (struct note){fallback, .subject = test});
	else if (used < all)
		note(&comparison->notes, (struct note){NOTE_QUIET_RUNS_ONLY, .subject = test,
						       .figures = {(double)used, (double)all}});
}

static void note_if_assumed(struct comparison *comparison, const struct side_evidence sides[SIDES])
{
	if (sides[OLD].pooled.assumed || sides[NEW].pooled.assumed)
		note_assumption(comparison, comparison->across_boots ? "boots" : "runs");
}

void estimate_by_runs(struct comparison *comparison, const struct row_query *query,
		      struct estimate estimates[BASES])
{
	const double alpha = query->alpha;
	struct measurements measurements[SIDES];
	struct side_evidence evidence[BASES][SIDES];
	double best_contention = NAN;
	enum note_kind fallback = NOTE_NONE;

	for (int side = OLD; side < SIDES; side++) {
		measurements[side] = measurements_of(&comparison->sides[side], query);
		for (size_t i = 0; i < measurements[side].count; i++)
			best_contention = fmin(best_contention,
					       measurements[side].items[i].steady.best_contention);
	}
	for (int side = OLD; side < SIDES; side++) {
		evidence[BASIS_RATE][side] = classic_evidence(comparison, &measurements[side],
							      comparison->kind.boot_spread);
		evidence[BASIS_STEADY][side] =
			steady_evidence(comparison, &measurements[side], best_contention);
	}
	estimates[BASIS_RATE] = estimate_from(evidence[BASIS_RATE], BASIS_RATE, alpha);
	estimates[BASIS_STEADY] = estimate_from(evidence[BASIS_STEADY], BASIS_STEADY, alpha);
	if (comparison->other_cpus)
		fallback = NOTE_CLASSIC_FOR_CPUS;
	else if (kernel_may_move_probes(comparison, evidence[BASIS_RATE], alpha))
		fallback = NOTE_CLASSIC_FOR_PROBES;
	else if (!estimates[BASIS_STEADY].known)
		fallback = NOTE_CLASSIC_FOR_SLICES;
	estimates[BASIS_STEADY].known = fallback == NOTE_NONE;
	note_if_assumed(comparison, evidence[fallback == NOTE_NONE ? BASIS_STEADY : BASIS_RATE]);
	note_conditions(comparison, evidence[BASIS_RATE], query->copies);
	if (!isnan(best_contention))
		note_basis(comparison, query->test->name, fallback, evidence[BASIS_STEADY],
			   measurements);
	free(measurements[OLD].items);
	free(measurements[NEW].items);
}

void estimate_by_counts(struct comparison *comparison, const struct row_query *query,
			struct estimate estimates[BASES])
{
	const double allowance = query->test->margin_percent / 100 / MARGIN_OVER_SPREAD;
	struct side_evidence sides[SIDES];

	for (int side = OLD; side < SIDES; side++) {
		const struct measurements measurements =
			measurements_of(&comparison->sides[side], query);

		/* Nothing on the host can move a count, so the conditions are left out. */
		sides[side] = (struct side_evidence){
			.pooled = classic_evidence(comparison, &measurements, allowance).pooled};
		free(measurements.items);
	}
	note_if_assumed(comparison, sides);
	estimates[BASIS_RATE] = estimate_from(sides, BASIS_RATE, query->alpha);
}

/* With no samples, nothing tells how far a figure may be off. */
void estimate_by_figures(struct comparison *comparison, const struct row_query *query,
			 struct estimate estimates[BASES])
{
	struct moments rates[SIDES] = {{0}};

	for (int side = OLD; side < SIDES; side++) {
		const struct measurements measurements =
			measurements_of(&comparison->sides[side], query);

		for (size_t i = 0; i < measurements.count; i++)
			moments_add(&rates[side], log(measurements.items[i].summary.rate));
		free(measurements.items);
	}
	estimates[BASIS_RATE] = estimate_of(
		rates[OLD].mean, (struct interval){rates[NEW].mean - rates[OLD].mean, NAN});
}
