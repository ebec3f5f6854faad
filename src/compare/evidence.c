#include "compare/evidence.h"

#include "analyse/steady.h"
#include "analyse/summary.h"
#include "compare/replication.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* Where a test's processes run can change its rate fourfold. At worst, others do that to it with
 * half of the CPUs' time. */
static const double SWAY_OF_OTHERS = 8;

/* A sibling can slow a test by more than it slows the probes. */
static const double SWAY_OF_PROBES = 2;

/* What one run saw of one test. */
struct sighting {
	const struct run *run;
	const struct section *section;
	struct summary summary;
	struct steady steady;
};

struct sightings {
	struct sighting *items;
	size_t count;
};

/* One side on one basis. The conditions are means over its runs. */
struct side_evidence {
	struct pooled pooled;
	struct moments probe; /* logarithms of the probe's time */
	struct moments stalls;
	struct moments others;
};

const struct series *measured_series(const struct run *run, const char *test, uint64_t copies)
{
	const struct test *const found = run_test(run, test);
	const struct section *const section = run_section(run, copies);

	if (found == NULL || section == NULL)
		return NULL;

	const struct series *const series = &section->series[found - run->tests];

	return series->failure == NULL && series->sample_count > 0 ? series : NULL;
}

const struct run *partner_in(const struct run_set *set, const struct run *run)
{
	for (size_t i = 0; run->pairing.id != 0 && i < set->count; i++)
		if (set->runs[i]->pairing.id == run->pairing.id &&
		    set->runs[i]->pairing.side != run->pairing.side)
			return set->runs[i];
	return NULL;
}

static struct finding weigh_pairs(const struct comparison *comparison, const char *test,
				  uint64_t copies, double alpha)
{
	const struct run_set *const old_runs = &comparison->sides[OLD];
	struct moments old_rates = {0};
	struct moments differences = {0};

	for (size_t run = 0; run < old_runs->count; run++) {
		const struct series *const old = measured_series(old_runs->runs[run], test, copies);
		const struct series *const new = measured_series(
			partner_in(&comparison->sides[NEW], old_runs->runs[run]), test, copies);

		for (size_t i = 0;
		     old != NULL && new != NULL &&i < old->sample_count &&i < new->sample_count;
		     i++) {
			moments_add(&old_rates, log(sample_rate(&old->samples[i])));
			moments_add(&differences, log(sample_rate(&new->samples[i]) /
						      sample_rate(&old->samples[i])));
		}
	}
	return (struct finding){
		.known = true,
		.rates = {exp(old_rates.mean), exp(old_rates.mean + differences.mean)},
		.interval = sequential_interval(&differences, old_runs->runs[0]->samples, alpha),
	};
}

static struct sightings gather(const struct run_set *side, const char *test, uint64_t copies)
{
	struct sightings sightings = {allocate(side->count, sizeof(struct sighting)), 0};

	for (size_t i = 0; i < side->count; i++) {
		const struct series *const series = measured_series(side->runs[i], test, copies);

		if (series != NULL)
			sightings.items[sightings.count++] =
				(struct sighting){side->runs[i], run_section(side->runs[i], copies),
						  summarise(series, copies), steady_of(series)};
	}
	return sightings;
}

static struct side_evidence classic_evidence(const struct comparison *comparison,
					     const struct sightings *sightings)
{
	struct observation *const observations = allocate(sightings->count, sizeof *observations);
	struct side_evidence evidence = {0};

	for (size_t i = 0; i < sightings->count; i++) {
		const struct sighting *const seen = &sightings->items[i];
		const double samples = (double)seen->summary.samples;
		const double spread = pow(seen->summary.spread / 100, 2);

		/* Noise comes in regimes that outlast a run, so a run may be as far off as a
		 * sample. */
		observations[i] = (struct observation){run_fact(seen->run, "boot_id"),
						       log(seen->summary.rate),
						       spread / samples,
						       {spread, samples - 1}};
		/* The probes of two CPU models say nothing about each other. */
		if (seen->section->wide_probe.count > 0 && !comparison->other_cpus)
			moments_add(&evidence.probe, log(seen->section->wide_probe.mean));
		moments_add(&evidence.others, others_share(seen->run, seen->section));
	}
	evidence.pooled = pool(observations, sightings->count, comparison->across_boots);
	free(observations);
	return evidence;
}

/* Leaves out runs that never saw the CPU as quiet as `best_contention`. */
static struct side_evidence steady_evidence(const struct comparison *comparison,
					    const struct sightings *sightings,
					    double best_contention)
{
	struct observation *const observations = allocate(sightings->count, sizeof *observations);
	struct side_evidence evidence = {0};
	size_t count = 0;

	for (size_t i = 0; i < sightings->count; i++) {
		const struct sighting *const seen = &sightings->items[i];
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
	if (2 * count >= sightings->count)
		evidence.pooled = pool(observations, count, comparison->across_boots);
	free(observations);
	return evidence;
}

static double probe_gap(const struct side_evidence sides[SIDES])
{
	return sides[OLD].probe.count > 0 && sides[NEW].probe.count > 0
		       ? sides[NEW].probe.mean - sides[OLD].probe.mean
		       : 0;
}

static double excess_of_others(const struct side_evidence sides[SIDES])
{
	return fmax(fmax(sides[OLD].others.mean, sides[NEW].others.mean) - OTHERS_TOLERANCE, 0);
}

/* What may have moved one side and not the other is never taken out, since the kernel could be
 * its cause. It widens the interval instead. */
static double possible_bias(const struct side_evidence sides[SIDES], enum basis basis)
{
	const double others = excess_of_others(sides);
	const double stall_gap = fabs(sides[NEW].stalls.mean - sides[OLD].stalls.mean);

	if (basis == BASIS_RATE)
		return SWAY_OF_PROBES * fabs(probe_gap(sides)) + log1p(SWAY_OF_OTHERS * others);
	return fabs(probe_gap(sides)) + (others > 0 ? stall_gap : 0);
}

static struct finding finding_from(const struct side_evidence sides[SIDES], enum basis basis,
				   double alpha)
{
	const struct pooled *const old = &sides[OLD].pooled;
	const struct pooled *const new = &sides[NEW].pooled;

	if (old->units == 0 || new->units == 0)
		return (struct finding){.known = false};

	struct interval interval = student_interval(
		new->mean - old->mean, variance_sum(old->variance, new->variance), alpha);

	interval.reach += possible_bias(sides, basis);
	return (struct finding){true, {exp(old->mean), exp(new->mean)}, interval};
}

static void note_conditions(struct comparison *comparison, const struct side_evidence sides[SIDES],
			    uint64_t copies)
{
	const double gap = probe_gap(sides);

	if (fabs(gap) > QUIET_TOLERANCE)
		note(&comparison->notes,
		     text_format(
			     "At -c %" PRIu64
			     " the probes, which never enter the kernel, took %.0f%% longer "
			     "on the %s side. That is a neighbour, the clock frequency or the "
			     "kernel's own "
			     "doing. It widens the intervals of rates; steady rates leave it out.",
			     copies, as_percent(fabs(gap)), side_name(gap > 0 ? NEW : OLD)));
	if (excess_of_others(sides) > 0)
		note(&comparison->notes,
		     text_format("At -c %" PRIu64
				 " other processes or guests took %.0f%% of the CPU time on the "
				 "old side and %.0f%% on the new, which widens the intervals.",
				 copies, 100 * sides[OLD].others.mean,
				 100 * sides[NEW].others.mean));
}

static void note_assumption(struct comparison *comparison, const struct side_evidence sides[SIDES])
{
	const char *const units = comparison->across_boots ? "boots" : "runs";

	if (sides[OLD].pooled.assumed || sides[NEW].pooled.assumed)
		note(&comparison->notes,
		     text_format(
			     "Fewer than %d %s a side cannot show how %s vary. Assumed: a standard "
			     "deviation of %g%% between them, on top of the variation inside each.",
			     FEWEST_UNITS, units, units, 100 * RUN_ALLOWANCE));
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

static void note_basis(struct comparison *comparison, const char *test, const char *fallback,
		       const struct side_evidence steady[SIDES],
		       const struct sightings sightings[SIDES])
{
	const size_t used = steady[OLD].probe.count + steady[NEW].probe.count;
	const size_t all = sightings[OLD].count + sightings[NEW].count;

	if (fallback != NULL)
		note(&comparison->notes,
		     text_format("%s is judged by its classic rate: %s.", test, fallback));
	else if (used < all)
		note(&comparison->notes,
		     text_format("%s is judged by the %zu of %zu runs that saw a quiet CPU.", test,
				 used, all));
}

static void weigh_runs(struct comparison *comparison, const char *test, uint64_t copies,
		       double alpha, struct finding findings[BASES])
{
	struct sightings sightings[SIDES];
	struct side_evidence evidence[BASES][SIDES];
	double best_contention = NAN;
	const char *fallback = NULL;

	for (int side = OLD; side < SIDES; side++) {
		sightings[side] = gather(&comparison->sides[side], test, copies);
		for (size_t i = 0; i < sightings[side].count; i++)
			best_contention = fmin(best_contention,
					       sightings[side].items[i].steady.best_contention);
	}
	for (int side = OLD; side < SIDES; side++) {
		evidence[BASIS_RATE][side] = classic_evidence(comparison, &sightings[side]);
		evidence[BASIS_STEADY][side] =
			steady_evidence(comparison, &sightings[side], best_contention);
	}
	findings[BASIS_RATE] = finding_from(evidence[BASIS_RATE], BASIS_RATE, alpha);
	findings[BASIS_STEADY] = finding_from(evidence[BASIS_STEADY], BASIS_STEADY, alpha);
	if (comparison->other_cpus)
		fallback = "the CPUs differ";
	else if (kernel_may_move_probes(comparison, evidence[BASIS_RATE], alpha))
		fallback = "the kernel may have moved the probes";
	else if (!findings[BASIS_STEADY].known)
		fallback = "one side has too few slices as quiet as the other's";
	findings[BASIS_STEADY].known = fallback == NULL;
	note_assumption(comparison, evidence[fallback == NULL ? BASIS_STEADY : BASIS_RATE]);
	note_conditions(comparison, evidence[BASIS_RATE], copies);
	if (!isnan(best_contention))
		note_basis(comparison, test, fallback, evidence[BASIS_STEADY], sightings);
	free(sightings[OLD].items);
	free(sightings[NEW].items);
}

void weigh_evidence(struct comparison *comparison, const char *test, uint64_t copies, double alpha,
		    struct finding findings[BASES])
{
	if (comparison->paired)
		findings[BASIS_RATE] = weigh_pairs(comparison, test, copies, alpha);
	else
		weigh_runs(comparison, test, copies, alpha, findings);
}
