/* What separate runs saw of one test, and of the machine around it. */
#include "judge/compare/internal.h"

#include <math.h>
#include <stdlib.h>

/* Where a test's processes run can change its rate fourfold. At worst, others do that to it with
 * half of the CPUs' time. */
static const double SWAY_OF_OTHERS = 8;

/* A sibling can slow a test by more than it slows the probes. */
static const double SWAY_OF_PROBES = 2;

struct measurements measurements_of(const struct run_set *side, const struct row_query *query)
{
	const uint64_t copies = query->copies;
	struct measurements measurements = {allocate(side->count, sizeof(struct measurement)), 0};

	for (size_t i = 0; i < side->count; i++) {
		const struct series *const series =
			measured_series(side->runs[i], query->test->name, copies);

		if (series != NULL)
			measurements.items[measurements.count++] = (struct measurement){
				side->runs[i], run_section(side->runs[i], copies),
				summarise(series, copies), steady_of(series)};
	}
	return measurements;
}

struct side_evidence classic_evidence(const struct comparison *comparison,
				      const struct measurements *measurements, double allowance)
{
	struct observation *const observations =
		allocate(measurements->count, sizeof *observations);
	struct side_evidence evidence = {0};

	for (size_t i = 0; i < measurements->count; i++) {
		const struct measurement *const seen = &measurements->items[i];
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
	evidence.pooled =
		pool(observations, measurements->count, comparison->across_boots, allowance);
	free(observations);
	return evidence;
}

double probe_gap(const struct side_evidence sides[SIDES])
{
	return sides[OLD].probe.count > 0 && sides[NEW].probe.count > 0
		       ? sides[NEW].probe.mean - sides[OLD].probe.mean
		       : 0;
}

static double excess_of_others(const struct side_evidence sides[SIDES])
{
	return fmax(fmax(sides[OLD].others.mean, sides[NEW].others.mean) - OTHERS_TOLERANCE, 0);
}

double possible_bias(const struct side_evidence sides[SIDES], enum basis basis)
{
	const double others = excess_of_others(sides);
	const double stall_gap = fabs(sides[NEW].stalls.mean - sides[OLD].stalls.mean);

	if (basis == BASIS_RATE)
		return SWAY_OF_PROBES * fabs(probe_gap(sides)) + log1p(SWAY_OF_OTHERS * others);
	return fabs(probe_gap(sides)) + (others > 0 ? stall_gap : 0);
}

void note_conditions(struct comparison *comparison, const struct side_evidence sides[SIDES],
		     uint64_t copies)
{
	const double gap = probe_gap(sides);

	if (fabs(gap) > QUIET_TOLERANCE)
		note(&comparison->notes,
		     (struct note){NOTE_SLOWER_PROBES, .side = side_name(gap > 0 ? NEW : OLD),
				   .copies = copies, .figures = {as_percent(fabs(gap))}});
	if (excess_of_others(sides) > 0)
		note(&comparison->notes, (struct note){NOTE_OTHERS_ON_SIDES, .copies = copies,
						       .figures = {100 * sides[OLD].others.mean,
								   100 * sides[NEW].others.mean}});
}

struct estimate estimate_of(double old_rate, struct interval interval)
{
	return (struct estimate){true, {exp(old_rate), exp(old_rate + interval.centre)}, interval};
}

void note_assumption(struct comparison *comparison, const char *units)
{
	if (is_count(&comparison->kind))
		note(&comparison->notes,
		     (struct note){NOTE_FEW_COUNTED_BOOTS, .figures = {FEWEST_UNITS}});
	else
		note(&comparison->notes,
		     (struct note){NOTE_FEW_UNITS, .subject = units,
				   .figures = {FEWEST_UNITS, 100 * comparison->kind.boot_spread}});
}
