#include "judge/analyse/steady.h"

#include "base/number.h"
#include "stats/order.h"

#include <math.h>
#include <stdlib.h>

enum { FEWEST_QUIET_SLICES = 10, FEWEST_QUIET_SAMPLES = 3, BEST_SHARE = 100, FEWEST_BEST = 3 };

/* Time is scaled to the best clock frequency, but only from this near it. */
static const double FREQUENCY_TOLERANCE = 0.10;

/* The luckiest single probe beats a quiet slice's mean by the jitter of the clock, and no more. */
static const double LUCK_OF_ONE_PROBE = 0.05;

struct sums {
	double quiet_slices;
	double quiet_loops;
	double quiet_ns; /* at the best frequency, without stalls */
	double ns;
	double stall_ns;
};

/* The best slices set the standard, unless single probes did much better: a CPU that is never quiet
 * for a whole slice must not pass its least bad slices off as quiet. */
static void find_best(const struct series *series, struct steady *steady)
{
	const struct probed_slice *const slices = series->probed;
	const size_t count = series->probed_count;
	const size_t rank = (size_t)greatest(count / BEST_SHARE, FEWEST_BEST) - 1;
	double *const values = allocate(count, sizeof *values);
	size_t best_count = 0;

	for (size_t i = 0; i < count; i++)
		values[i] = slices[i].best_narrow_ns;
	steady->best_narrow_ns = nth_smallest(values, count, rank);
	for (size_t i = 0; i < count; i++)
		values[i] = slices[i].best_wide_ns;

	const double best_wide_ns = nth_smallest(values, count, rank);

	for (size_t i = 0; i < count; i++)
		if (slices[i].best_wide_ns <= best_wide_ns)
			values[best_count++] = slices[i].best_wide_ns / slices[i].best_narrow_ns;

	const double best_moment = nth_smallest(values, best_count, best_count / 2);

	for (size_t i = 0; i < count; i++)
		values[i] = slices[i].wide_ns / slices[i].narrow_ns;
	steady->best_contention =
		fmin(nth_smallest(values, count, rank), best_moment * (1 + LUCK_OF_ONE_PROBE));
	free(values);
}

bool slice_is_disturbed(const struct probed_slice *slice, const struct steady *best)
{
	return slice->wide_ns / slice->narrow_ns > best->best_contention * (1 + QUIET_TOLERANCE) ||
	       slice->narrow_ns > best->best_narrow_ns * (1 + FREQUENCY_TOLERANCE);
}

static void add_slice(struct sums *sums, const struct probed_slice *slice,
		      const struct steady *best)
{
	sums->ns += slice->ns;
	sums->stall_ns += slice->stall_ns;
	if (slice_is_disturbed(slice, best))
		return;
	sums->quiet_slices++;
	sums->quiet_loops += slice->loops;
	sums->quiet_ns += (slice->ns - slice->stall_ns) * best->best_narrow_ns / slice->narrow_ns;
}

/* Stalls count from every slice, quiet or not: one can upset the probe after it, and the kernel
 * under test must not lose them that way. */
static double rate_without(const struct sums *all, const struct sums *left_out)
{
	const double running = 1 - (all->stall_ns - left_out->stall_ns) / (all->ns - left_out->ns);

	return running * (double)NS_PER_SECOND * (all->quiet_loops - left_out->quiet_loops) /
	       (all->quiet_ns - left_out->quiet_ns);
}

/* The jackknife over samples. */
static void estimate(struct steady *steady, const struct sums *all, const struct sums *samples,
		     size_t count, size_t quiet_samples)
{
	static const struct sums NONE;
	struct moments replicas = {0};

	for (size_t i = 0; i < count; i++)
		moments_add(&replicas, log(rate_without(all, &samples[i])));
	steady->rate = rate_without(all, &NONE);
	steady->variance = (struct variance){replicas.squares * (double)(count - 1) / (double)count,
					     (double)quiet_samples - 1};

	const double reach = student_interval(0, steady->variance, FAMILY_ALPHA).reach;

	steady->low = steady->rate * exp(-reach);
	steady->high = steady->rate * exp(reach);
}

struct steady steady_of(const struct series *series)
{
	struct steady steady = {STEADY_KNOWN, NAN, NAN, NAN, {NAN, NAN}, NAN, NAN, NAN, NAN};

	if (series->failure != NULL || series->probed_count == 0) {
		steady.lack = STEADY_UNPROBED;
		return steady;
	}
	if (series->sample_count < FEWEST_QUIET_SAMPLES ||
	    series->probed_count < FEWEST_QUIET_SLICES) {
		steady.lack = STEADY_TOO_SHORT;
		return steady;
	}

	struct sums *const samples = allocate(series->sample_count, sizeof *samples);
	struct sums all = {0};
	size_t quiet_samples = 0;

	find_best(series, &steady);
	for (size_t i = 0; i < series->probed_count; i++) {
		add_slice(&all, &series->probed[i], &steady);
		add_slice(&samples[series->probed[i].sample], &series->probed[i], &steady);
	}
	for (size_t i = 0; i < series->sample_count; i++)
		quiet_samples += samples[i].quiet_loops > 0;
	steady.quiet_share = all.quiet_slices / (double)series->probed_count;
	steady.stall_share = all.stall_ns / all.ns;
	if (all.quiet_slices < FEWEST_QUIET_SLICES || quiet_samples < FEWEST_QUIET_SAMPLES)
		steady.lack = STEADY_TOO_DISTURBED;
	else
		estimate(&steady, &all, samples, series->sample_count, quiet_samples);
	free(samples);
	return steady;
}
