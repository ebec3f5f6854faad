#include "judge/compare/internal.h"

#include "base/number.h"

#include <math.h>
#include <stdlib.h>

static bool is_from_probes(const struct reading *reading)
{
	return reading->metric == METRIC_CYCLES || reading->metric == METRIC_STALLS;
}

/* The probes of two kinds of CPU or core say nothing about each other. A run in which the sibling
 * never rested takes that for quiet, and only the other runs can tell. */
static void keep_comparable(struct readings sides[SIDES], bool have_other_cores)
{
	double quietest = INFINITY;

	for (int side = OLD; side < SIDES; side++)
		for (size_t i = 0; i < sides[side].count; i++)
			if (sides[side].items[i].quiet_contention > 0 &&
			    is_from_probes(&sides[side].items[i]))
				quietest = fmin(quietest, sides[side].items[i].quiet_contention);
	for (int side = OLD; side < SIDES; side++) {
		size_t kept = 0;

		for (size_t i = 0; i < sides[side].count; i++) {
			struct reading reading = sides[side].items[i];

			if (have_other_cores)
				reading.biases[BIAS_SLOWING] = NAN;
			if (is_from_probes(&reading) &&
			    (have_other_cores || (reading.metric == METRIC_CYCLES &&
						  !is_quiet(reading.quiet_contention, quietest))))
				free(reading.samples);
			else
				sides[side].items[kept++] = reading;
		}
		sides[side].count = kept;
	}
}

static bool have_other_cores(const struct run_set sides[SIDES])
{
	return have_other_cpus(sides) || sides_differ_in(sides, CORE_KIND_FACT);
}

void read_sides(const struct run_set sides[SIDES], const struct change *row,
		struct readings readings[SIDES])
{
	for (int side = OLD; side < SIDES; side++) {
		readings[side] = (struct readings){0};
		for (size_t i = 0; i < sides[side].count; i++)
			readings_add(&readings[side], sides[side].runs[i], row->test, row->copies);
	}
	keep_comparable(readings, have_other_cores(sides));
}

void judge_sides(const struct run_set sides[SIDES], double alpha, struct change *change)
{
	struct readings readings[SIDES];

	read_sides(sides, change, readings);
	readings_judge(readings, alpha, change);
	readings_free(&readings[OLD]);
	readings_free(&readings[NEW]);
}

static bool has_probes(const struct run_set sides[SIDES], const struct change *row)
{
	for (int side = OLD; side < SIDES; side++) {
		for (size_t i = 0; i < sides[side].count; i++) {
			const struct series *const series =
				measured_series(sides[side].runs[i], row->test, row->copies);

			if (series != NULL && series->chunk_count > 0)
				return true;
		}
	}
	return false;
}

void judge_by_runs(struct comparison *comparison, double alpha, struct change *change)
{
	const struct estimate *const cycles = &change->estimates[METRIC_CYCLES];

	judge_sides(comparison->sides, alpha, change);

	const size_t *const units = change->estimates[METRIC_RATE].contrast.units;
	const size_t used = cycles->contrast.units[OLD] + cycles->contrast.units[NEW];

	if (!cycles->known && has_probes(comparison->sides, change))
		note(&comparison->notes,
		     (struct note){have_other_cores(comparison->sides) ? NOTE_CLASSIC_FOR_CPUS
								       : NOTE_CLASSIC_FOR_CHUNKS,
				   .subject = change->test});
	else if (cycles->known && used < units[OLD] + units[NEW])
		note(&comparison->notes,
		     (struct note){NOTE_QUIET_RUNS_ONLY, .subject = change->test,
				   .detail = are_of_one_boot(comparison->sides) ? "runs" : "boots",
				   .figures = {(double)used, (double)(units[OLD] + units[NEW])}});
}

/* Where the number of boots was not fixed, each look at them spends a share of the error rate. */
void judge_by_reboots(struct comparison *comparison, double alpha, struct change *change)
{
	const struct run_set *const sides = comparison->sides;
	uint64_t first_look = 0;

	for (size_t i = 0; i < sides[OLD].count; i++)
		first_look = greatest(first_look, sides[OLD].runs[i]->boot_plan.first_look);
	if (first_look > 0)
		alpha *= look_share(greatest(sides[OLD].count, sides[NEW].count), first_look);
	judge_by_runs(comparison, alpha, change);
}

/* With no samples, nothing tells how far a figure may be off. */
void judge_by_figures(struct comparison *comparison, double alpha, struct change *change)
{
	(void)alpha;
	judge_sides(comparison->sides, NAN, change);
}
