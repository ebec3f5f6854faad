#include "judge/analyse/readings.h"

#include "base/number.h"
#include "base/text.h"
#include "judge/analyse/cycles.h"
#include "judge/analyse/summary.h"
#include "model/peers.h"
#include "stats/order.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A busy sibling thread can slow a test by more than it slows the probes. */
static const double RATE_BIAS_OF_PROBES = 2;
/* Where a test's processes run can change its rate fourfold. At worst, other processes do that to
 * it with half of the CPUs' time. */
static const double RATE_BIAS_OF_OTHERS = 8;
/* Waiting for memory takes more cycles on a faster clock. */
static const double CYCLES_BIAS_OF_CLOCK = 0.25;
/* A switch costs more cycles while another process waits for the same CPU: 25% more in context1,
 * where others had two thirds of the time. A long loop only has to fill its caches again. */
static const double SHORT_LOOP_BIAS_OF_CROWDING = 0.45;
static const double LONG_LOOP_BIAS_OF_CROWDING = 0.15;
static const double LONG_LOOP_MULTIPLIES = 5e4;
static const double USUAL_STALL_SHARE = 0.1;
/* A theft too short to be a stall is taken off the stalls all the same. */
static const double STALLS_BIAS_OF_STEAL = 0.25;
/* The bias of other processes is a worst case, taken to be this many standard deviations. */
static const double DEVIATIONS_IN_BIAS = 6;
/* A counted test's widest margin is this many times what its boots differ by, beyond what its
 * samples show. */
static const double DEVIATIONS_IN_MARGIN = 35;
/* The counts of earlier releases hold the timers' work. */
static const double DEVIATIONS_WITH_TIMERS = 5;

static void read_costs(struct reading *reading, const struct series *series)
{
	struct moments values = {0};

	for (size_t i = 0; i < series->sample_count; i++) {
		const struct sample *const sample = &series->samples[i];
		const double cost = sample->costs[reading->metric];

		reading->samples[i] =
			cost > 0 || reading->metric == series->metric ||
					(series->counted_loops > 0 && cost == 0 &&
					 METRIC_TABLE[reading->metric].floor > 0)
				? log(metric_speed(reading->metric, sample->loops, cost))
				: NAN;
		/* One that ran short of events says nothing against the others. */
		if (reading->metric != METRIC_P99 || !isnan(reading->samples[i]))
			moments_add(&values, reading->samples[i]);
	}
	/* A count is exact but for a rare sample, whose slab was just full or whose hashes
	 * collided. */
	if (series->counted_loops > 0 && !isnan(values.mean)) {
		double *const sorted = allocate(series->sample_count, sizeof *sorted);

		values = trimmed_moments(
			memcpy(sorted, reading->samples, series->sample_count * sizeof *sorted),
			series->sample_count);
		free(sorted);
	}
	reading->value = reading->shown = values.count > 0 ? values.mean : NAN;
	reading->sampling = variance_of_mean(&values);
}

/* Another process on the test's CPU looks like a stall. */
static double share_of_others(const struct run *run, const struct section *section,
			      const struct stalls *stalls)
{
	const double neighbour_cpus = (neighbours_share(run, section) - OTHERS_TOLERANCE) *
				      run_number(run, "cpus_allowed");

	return fmin(stalls->share, fmax(neighbour_cpus, 0));
}

double crowding_bias(const struct run *run, const struct section *section,
		     const struct series *series, const struct cycles *cycles)
{
	const struct stalls stalls = stalls_of(section, series, cycles);
	const double crowding = fmax(share_of_others(run, section, &stalls) - USUAL_STALL_SHARE, 0);

	if (!series->is_pinned)
		return 0;
	return crowding * (cycles->multiplies > LONG_LOOP_MULTIPLIES ? LONG_LOOP_BIAS_OF_CROWDING
								     : SHORT_LOOP_BIAS_OF_CROWDING);
}

static double placement_bias(const struct run *run, const struct section *section)
{
	return log1p(RATE_BIAS_OF_OTHERS * fmax(others_share(run, section) - OTHERS_TOLERANCE, 0));
}

/* The figures of a whole run use its chunks better than the mean of its samples' figures would. */
static void read_probes(struct reading all[METRICS], const struct run *run,
			const struct section *section, const struct series *series)
{
	const struct cycles cycles = cycles_of(section, series);
	const struct stalls stalls = stalls_of(section, series, &cycles);
	const double clock = log((double)NS_PER_SECOND / cycles.multiply_ns);

	for (size_t i = 0; i < series->sample_count; i++) {
		all[METRIC_CYCLES].samples[i] = -log(sample_multiplies(section, series, i));
		all[METRIC_STALLS].samples[i] = log1p(-sample_stall_share(section, series, i)) -
						log1p(-fmax(cycles.stall_share, 0));
	}
	all[METRIC_CYCLES].value = -log(cycles.multiplies);
	all[METRIC_CYCLES].sampling = cycles.variance;
	all[METRIC_CYCLES].shown = clock + all[METRIC_CYCLES].value;
	all[METRIC_STALLS].value = series->sample_count > 1 ? log1p(-stalls.share) : NAN;
	all[METRIC_STALLS].sampling = stalls.variance;
	all[METRIC_STALLS].shown =
		all[METRIC_STALLS].value +
		all[cycles.lack == CYCLES_KNOWN ? METRIC_CYCLES : METRIC_RATE].shown;

	all[METRIC_RATE].biases[BIAS_SLOWING] =
		section->wide_probe.count > 0 ? RATE_BIAS_OF_PROBES * log(section->wide_probe.mean)
					      : NAN;
	all[METRIC_RATE].biases[BIAS_PLACEMENT] = placement_bias(run, section);
	/* A test that runs in one piece is one of memory or files, and does little but wait for
	 * them. */
	all[METRIC_CYCLES].biases[BIAS_CLOCK] =
		(series->is_unsliced ? 1 : CYCLES_BIAS_OF_CLOCK) * clock;
	all[METRIC_CYCLES].biases[BIAS_SLOWING] = crowding_bias(run, section, series, &cycles);
	all[METRIC_STALLS].biases[BIAS_SLOWING] = -log1p(-share_of_others(run, section, &stalls)) +
						  STALLS_BIAS_OF_STEAL * stalls.stolen_share;
}

struct variance variance_between_runs(enum metric metric, const struct series *series,
				      struct variance sampling)
{
	/* Others' use of the caches and of memory comes in regimes, and no probe sees it. */
	const double correlation = series->is_unsliced && metric == METRIC_CYCLES
					   ? 1
					   : METRIC_TABLE[metric].correlation;

	return (struct variance){sampling.value * (1 + correlation * sampling.df), sampling.df};
}

static void add_reading(struct readings *readings, struct reading reading,
			const struct series *series)
{
	const double of_others =
		reading.biases[reading.metric == METRIC_RATE ? BIAS_PLACEMENT : BIAS_SLOWING];

	reading.usual =
		variance_sum(variance_between_runs(reading.metric, series, reading.sampling),
			     (struct variance){pow(of_others / DEVIATIONS_IN_BIAS, 2), INFINITY});
	/* The coarse probes of early run files read a little higher than today's. */
	if (isnan(reading.value) || (series->is_coarse && reading.metric != series->metric))
		free(reading.samples);
	else
		*APPEND(readings->items, readings->count) = reading;
}

void readings_add(struct readings *readings, const struct run *run, const char *test,
		  uint64_t copies)
{
	const struct series *const series = measured_series(run, test, copies);
	const struct section *const section = run_section(run, copies);
	struct reading all[METRICS];

	if (series == NULL)
		return;

	const double deviations =
		run_fact(run, SET_UP_FACT) != NULL ? DEVIATIONS_IN_MARGIN : DEVIATIONS_WITH_TIMERS;
	/* A peer's time is fixed, so its figure moves in steps of one operation. */
	const double step = text_equal(run_test(run, test)->suite, PEER_SUITE)
				    ? 1 / series->samples[0].loops
				    : 0;
	const double allowance =
		is_count(&run->kind)
			? hypot(run_test(run, test)->margin_percent / 100 / deviations, step)
			: run->kind.boot_spread;

	for (enum metric metric = EVENTS; metric < METRICS; metric++) {
		all[metric] = (struct reading){
			metric,
			.samples = allocate(series->sample_count, sizeof(double)),
			.sample_count = series->sample_count,
			.allowance = allowance * METRIC_TABLE[metric].boot_factor,
			.boot = run_boot(run),
			.time_ms = section->first.time_ms,
			.quiet_contention = section->quiet_contention,
		};
		read_costs(&all[metric], series);
	}
	if (series->metric == METRIC_RATE)
		read_probes(all, run, section, series);
	/* One event in a hundred that waits behind another process moves p99 by any amount. */
	for (enum metric metric = METRIC_P50; metric <= METRIC_P99 && series->metric == METRIC_P50;
	     metric++)
		all[metric].biases[BIAS_PLACEMENT] =
			placement_bias(run, section) *
			(metric == METRIC_P99 ? RATE_BIAS_OF_OTHERS : 1);
	for (enum metric metric = EVENTS; metric < METRICS; metric++)
		add_reading(readings, all[metric], series);
}

const struct reading *readings_find(const struct readings *readings, enum metric metric)
{
	for (size_t i = 0; i < readings->count; i++)
		if (readings->items[i].metric == metric)
			return &readings->items[i];
	return NULL;
}

void readings_drop_samples(struct readings *readings)
{
	for (size_t i = 0; i < readings->count; i++) {
		free(readings->items[i].samples);
		readings->items[i].samples = NULL;
		readings->items[i].sample_count = 0;
	}
}

void readings_free(struct readings *readings)
{
	readings_drop_samples(readings);
	free(readings->items);
}
