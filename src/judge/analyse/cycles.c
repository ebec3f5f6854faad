#include "judge/analyse/cycles.h"

#include <math.h>
#include <stdlib.h>

enum { FEWEST_QUIET_CHUNKS = 5, FEWEST_QUIET_SAMPLES = 3, FEWEST_IN_A_SAMPLE = 2 };

/* What the probes miss can only slow a chunk, so the figure is a mean over the faster ones. The
 * very fastest may be flukes of the probes. */
static const double FIRST_SHARE = 0.05;
static const double LAST_SHARE = 0.30;

/* A test that stands still for this share of its time may have too few whole chunks for that. */
static const double CROWDED_STALL_SHARE = 0.25;
/* Another process's turn on the CPU makes a chunk at least this much longer. */
static const double INTERRUPTED_FACTOR = 2;
/* The chunk at this share of the sorted ones is whole, and no fluke. */
static const double WHOLE_SHARE = 0.02;

#define NO_SAMPLE UINT32_MAX

/* Of /proc/stat. */
static const double TICKS_PER_SECOND = 100;

/* A stall cannot be taken for all of the time, whatever the counters say. */
static const double MOST_SHARE = 0.999;

bool is_quiet(double contention, double quiet_contention)
{
	return contention <= quiet_contention * (1 + QUIET_TOLERANCE);
}

double quiet_share(const struct section *section, const struct series *series)
{
	struct moments quiet = {0};

	for (size_t i = 0; i < series->slice_count && section->quiet_contention > 0; i++)
		if (series->slices[i].contention > 0)
			moments_add(&quiet, is_quiet(series->slices[i].contention,
						     section->quiet_contention));
	return quiet.count > 0 ? quiet.mean : NAN;
}

double cycles_per_multiply(const struct run *run)
{
	return run_number(run, MULTIPLY_FACT) >= 1 ? run_number(run, MULTIPLY_FACT) : 1;
}

const char *cycles_unit_for(double multiply_cycles)
{
	return multiply_cycles >= 1 ? "cycles" : "multiplies";
}

const char *cycles_unit(const struct run *run)
{
	return cycles_unit_for(run_number(run, MULTIPLY_FACT));
}

static int by_cost(const void *left, const void *right)
{
	const double first = ((const struct probed_chunk *)left)->multiplies;
	const double second = ((const struct probed_chunk *)right)->multiplies;

	return (first > second) - (first < second);
}

/* Gives how many of them count. Those of a crowded test that hold another process's turn do not,
 * and their time is among the stalls. */
static size_t sort_chunks(struct probed_chunk *chunks, size_t count, struct probed_time time)
{
	size_t kept = 0;

	if (count == 0)
		return 0;
	qsort(chunks, count, sizeof *chunks, by_cost);
	if (time.stall_ns <= CROWDED_STALL_SHARE * time.ns)
		return count;

	const double ceiling =
		INTERRUPTED_FACTOR * chunks[(size_t)((double)count * WHOLE_SHARE)].multiplies;

	for (size_t i = 0; i < count && chunks[i].multiplies < ceiling; i++)
		if (chunks[i].stall_share < 1 / INTERRUPTED_FACTOR)
			chunks[kept++] = chunks[i];
	return kept;
}

/* Of sorted chunks, without those of one sample. A chunk at an end of the range counts in part, so
 * that the mean moves smoothly, as a jackknife needs. */
static struct cycles lower_mean(const struct probed_chunk *chunks, size_t count, uint32_t left_out)
{
	struct cycles mean = {.lack = CYCLES_KNOWN};
	double used = 0;
	double place = 0;

	for (size_t i = 0; i < count; i++)
		used += chunks[i].sample != left_out;
	for (size_t i = 0; i < count && place < used * LAST_SHARE; i++) {
		if (chunks[i].sample == left_out)
			continue;

		const double inside =
			fmin(place + 1, used * LAST_SHARE) - fmax(place, used * FIRST_SHARE);
		const double weight = fmax(inside, 0) / (used * (LAST_SHARE - FIRST_SHARE));

		mean.multiplies += weight * chunks[i].multiplies;
		mean.multiply_ns += weight * chunks[i].multiply_ns;
		mean.stall_share += weight * chunks[i].stall_share;
		place++;
	}
	return mean;
}

static struct variance jackknife(const struct moments *replicas)
{
	const double count = (double)replicas->count;

	return (struct variance){count > 1 ? replicas->squares * (count - 1) / count : NAN,
				 count - 1};
}

static struct cycles lacking(enum cycles_lack lack)
{
	return (struct cycles){lack, NAN, {NAN, NAN}, NAN, NAN};
}

static struct cycles estimate(const struct probed_chunk *quiet, size_t count, size_t sample_count)
{
	bool *const has_chunks = allocate(sample_count, sizeof *has_chunks);
	struct moments replicas = {0};

	for (size_t i = 0; i < count; i++)
		has_chunks[quiet[i].sample] = true;
	for (uint32_t sample = 0; count >= FEWEST_QUIET_CHUNKS && sample < sample_count; sample++)
		if (has_chunks[sample])
			moments_add(&replicas, log(lower_mean(quiet, count, sample).multiplies));
	free(has_chunks);
	if (replicas.count < FEWEST_QUIET_SAMPLES)
		return lacking(CYCLES_TOO_DISTURBED);

	struct cycles cycles = lower_mean(quiet, count, NO_SAMPLE);

	cycles.variance = jackknife(&replicas);
	return cycles;
}

/* An older kindex recorded only how much was stolen from all the time that the CPUs were wanted. */
static struct probed_time time_of(const struct section *section, const struct series *series,
				  size_t sample)
{
	const double stolen_s =
		(section->last.steal_ticks - section->first.steal_ticks) / TICKS_PER_SECOND;
	const double busy_s = section->last.busy_s - section->first.busy_s;
	struct probed_time time = series->samples[sample].probed;

	if (series->is_coarse && stolen_s > 0 && busy_s > 0)
		time.stolen_ns = time.ns * stolen_s / (stolen_s + busy_s);
	return time;
}

static struct probed_time whole_time(const struct section *section, const struct series *series)
{
	struct probed_time all = {0};

	for (size_t i = 0; i < series->sample_count; i++) {
		const struct probed_time time = time_of(section, series, i);

		all = (struct probed_time){all.ns + time.ns, all.stall_ns + time.stall_ns,
					   all.stolen_ns + time.stolen_ns};
	}
	return all;
}

struct cycles cycles_of(const struct section *section, const struct series *series)
{
	if (series->failure != NULL || series->sample_count == 0 ||
	    (series->chunk_count == 0 && series->samples[0].probed.ns == 0))
		return lacking(CYCLES_UNPROBED);
	if (series->sample_count < FEWEST_QUIET_SAMPLES)
		return lacking(CYCLES_TOO_SHORT);

	struct probed_chunk *quiet = NULL;
	size_t count = 0;

	for (size_t i = 0; i < series->chunk_count; i++)
		if (is_quiet(series->chunks[i].contention, section->quiet_contention))
			*APPEND(quiet, count) = series->chunks[i];

	const struct cycles cycles =
		estimate(quiet, sort_chunks(quiet, count, whole_time(section, series)),
			 series->sample_count);

	free(quiet);
	return cycles;
}

static int by_sample(const void *wanted, const void *chunk)
{
	const uint32_t first = *(const uint32_t *)wanted;
	const uint32_t second = ((const struct probed_chunk *)chunk)->sample;

	return (first > second) - (first < second);
}

double sample_multiplies(const struct section *section, const struct series *series, size_t sample)
{
	const struct probed_chunk *const end = series->chunks + series->chunk_count;
	const struct probed_chunk *chunk =
		series->chunk_count > 0 ? bsearch(&(uint32_t){(uint32_t)sample}, series->chunks,
						  series->chunk_count, sizeof *chunk, by_sample)
					: NULL;
	struct probed_chunk *quiet = NULL;
	size_t count = 0;

	while (chunk != NULL && chunk > series->chunks && chunk[-1].sample == sample)
		chunk--;
	for (; chunk != NULL && chunk < end && chunk->sample == sample; chunk++)
		if (is_quiet(chunk->contention, section->quiet_contention))
			*APPEND(quiet, count) = *chunk;
	count = sort_chunks(quiet, count, series->samples[sample].probed);

	const double multiplies =
		count >= FEWEST_IN_A_SAMPLE ? lower_mean(quiet, count, NO_SAMPLE).multiplies : NAN;

	free(quiet);
	return multiplies;
}

/* Of the time that the test had. It can be negative, since steal is counted in coarse ticks. */
static double stall_share(struct probed_time time)
{
	const double stolen_ns = fmin(time.stolen_ns, MOST_SHARE * time.ns);

	return fmin((time.stall_ns - stolen_ns) / (time.ns - stolen_ns), MOST_SHARE);
}

double sample_stall_share(const struct section *section, const struct series *series, size_t sample)
{
	return series->samples[sample].probed.ns > 0 ? stall_share(time_of(section, series, sample))
						     : NAN;
}

struct stalls stalls_of(const struct section *section, const struct series *series,
			const struct cycles *cycles)
{
	const struct probed_time all = whole_time(section, series);
	struct moments replicas = {0};

	if (series->failure != NULL || all.ns == 0)
		return (struct stalls){NAN, {NAN, NAN}, NAN};
	for (size_t i = 0; i < series->sample_count; i++) {
		const struct probed_time time = time_of(section, series, i);

		if (time.ns > 0 && time.ns < all.ns)
			moments_add(&replicas,
				    log1p(-stall_share((struct probed_time){
					    all.ns - time.ns, all.stall_ns - time.stall_ns,
					    all.stolen_ns - time.stolen_ns})));
	}

	const double in_cycles =
		cycles->lack == CYCLES_KNOWN ? fmin(cycles->stall_share, MOST_SHARE) : 0;

	return (struct stalls){
		.share = fmax((stall_share(all) - in_cycles) / (1 - in_cycles), 0),
		.variance = jackknife(&replicas),
		.stolen_share = fmin(all.stolen_ns / all.ns, 1),
	};
}
