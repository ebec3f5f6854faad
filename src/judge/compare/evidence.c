/* What runs saw of one test on each basis, and of the machine around it. */
#include "judge/compare/internal.h"

#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

/* Where a test's processes run can change its rate fourfold. At worst, others do that to it with
 * half of the CPUs' time. */
static const double SWAY_OF_OTHERS = 8;

/* A sibling can slow a test by more than it slows the probes. */
static const double SWAY_OF_PROBES = 2;

/* Waiting for memory takes more cycles on a faster clock. A test of memory does nothing else. */
static const double SWAY_OF_CLOCK = 0.25;

/* A theft too short to be a stall is subtracted all the same. */
static const double SWAY_OF_STEAL = 0.25;

/* By how much cycles from whole slices may differ from those of chunks. */
static const double GAP_OF_METHODS = 0.04;

/* Cycles are known less well from run to run than the samples of one run suggest. */
static const double CAUTION_WITH_CYCLES = 2;

/* Low estimates of what these cost a CPU of today, so that a loss by them is a real one. */
static const double INSTRUCTIONS_PER_ATOMIC = 10;
static const double BYTES_PER_INSTRUCTION = 32;

struct measurement {
	const struct run *run;
	const struct section *section;
	const struct series *series;
	int side;
	int64_t boot;
	struct cycles cycles;
};

struct measurements {
	struct measurement *items;
	size_t count;
	double drift; /* in units of a run's own variance */
};

static int by_time(const void *left, const void *right)
{
	const uint64_t first = ((const struct measurement *)left)->section->first.time_ms;
	const uint64_t second = ((const struct measurement *)right)->section->first.time_ms;

	return (first > second) - (first < second);
}

/* A slow change of the machine falls on both sides if they take turns, and shows in their spread.
 * Otherwise it is likelier after a long pause in one boot, since work ages a kernel's memory. */
static double drift_among(const struct measurements *all)
{
	enum { FEWEST_TURNS = 3, AFTER_A_PAUSE = 4 };
	struct measurement *const sorted = allocate(all->count + 1, sizeof *sorted);
	size_t turns = 0;
	uint64_t pauses_ms = 0;
	uint64_t blocks_ms = 0;
	bool is_one_boot = true;

	for (size_t i = 0; i < all->count; i++)
		sorted[i] = all->items[i];
	qsort(sorted, all->count, sizeof *sorted, by_time);
	for (size_t i = 1; i < all->count; i++) {
		const uint64_t step_ms =
			sorted[i].section->first.time_ms - sorted[i - 1].section->first.time_ms;
		const bool is_turn = sorted[i].side != sorted[i - 1].side;

		turns += is_turn && step_ms > 0;
		*(is_turn ? &pauses_ms : &blocks_ms) += step_ms;
		is_one_boot &= sorted[i].boot == sorted[0].boot;
	}
	free(sorted);
	if (turns >= FEWEST_TURNS)
		return 0;
	return CAUTION_WITH_CYCLES * (is_one_boot && pauses_ms > blocks_ms ? AFTER_A_PAUSE : 1);
}

static struct measurements measurements_of(const struct run_set sides[SIDES],
					   const struct row_query *query)
{
	struct measurements all = {0};

	for (int side = OLD; side < SIDES; side++) {
		for (size_t i = 0; i < sides[side].count; i++) {
			const struct run *const run = sides[side].runs[i];
			const struct section *const section = run_section(run, query->copies);
			const struct series *const series =
				measured_series(run, query->test->name, query->copies);

			if (series != NULL)
				*APPEND(all.items, all.count) =
					(struct measurement){run,
							     section,
							     series,
							     side,
							     boot_number(sides, side, run),
							     cycles_of(section, series)};
		}
	}
	all.drift = drift_among(&all);
	return all;
}

static void add(struct evidence *evidence, enum basis basis, const struct measurement *seen,
		struct observation observation)
{
	struct observations *const side = &evidence->sides[basis][seen->side];

	observation.boot = seen->boot;
	*APPEND(side->items, side->count) = observation;
}

static void add_rate(struct evidence *evidence, const struct comparison *comparison,
		     const struct measurement *seen)
{
	const struct summary summary = summarise(seen->series, seen->section->copies);
	const double samples = (double)summary.samples;
	const double spread = pow(summary.spread / 100, 2);
	/* The probes of two CPU models say nothing about each other. */
	const bool has_probes = seen->section->wide_probe.count > 0 && !comparison->other_cpus;

	/* Noise comes in regimes that outlast a run, so a run may be as far off as a sample.
	 * Nothing on the host can move a count. */
	add(evidence, BASIS_RATE, seen,
	    (struct observation){
		    .value = log(summary.rate),
		    .least_variance = spread / samples,
		    .cautious = {spread, samples - 1},
		    .probe = has_probes ? log(seen->section->wide_probe.mean) : NAN,
		    .others = is_count(&comparison->kind) ? 0
							  : others_share(seen->run, seen->section),
	    });
}

static void add_weighted(struct evidence *evidence, const struct measurement *seen)
{
	const struct series *const series = seen->series;
	struct moments rates = {0};

	if (!seen->run->has_calls || !seen->run->kind.has_parts_apart)
		return;
	for (const struct sample *sample = series->samples;
	     sample < series->samples + series->sample_count; sample++)
		moments_add(&rates, log(sample->loops * (double)NS_PER_SECOND /
					((double)sample->ns +
					 INSTRUCTIONS_PER_ATOMIC * sample->apart.atomics +
					 sample->apart.bytes / BYTES_PER_INSTRUCTION +
					 sample->apart.waiting_ns)));

	const struct variance variance = variance_of_mean(&rates);

	add(evidence, BASIS_WEIGHTED, seen,
	    (struct observation){
		    .value = rates.mean,
		    .least_variance = variance.value,
		    .cautious = {variance.value * (double)rates.count, variance.freedom},
		    .probe = NAN});
}

/* A run in which the sibling never rested takes that for quiet, and only other runs can tell. */
static bool saw_quiet(const struct measurements *all, const struct measurement *seen)
{
	for (size_t i = 0; i < all->count; i++)
		if (all->items[i].series->is_coarse == seen->series->is_coarse &&
		    all->items[i].section->quiet_contention > 0 &&
		    !is_quiet(seen->section->quiet_contention,
			      all->items[i].section->quiet_contention))
			return false;
	return true;
}

/* In CPUs. */
static double neighbours_of(const struct measurement *seen)
{
	return fmax(neighbours_share(seen->run, seen->section) - OTHERS_TOLERANCE, 0) *
	       run_number(seen->run, "cpus_allowed");
}

/* A switch costs more cycles while another process waits for the same CPU: 12% more in context1,
 * where that process had half of the time. */
static double doubt_of_crowding(const struct measurement *seen)
{
	static const double SWAY = 0.35;
	static const double USUAL_STALLS = 0.1;
	const double shared = fmin(stalls_of(seen->section, seen->series, &seen->cycles).share,
				   fmax(neighbours_of(seen), 0));

	return seen->series->is_pinned && seen->run->pair.id == 0
		       ? SWAY * fmax(shared - USUAL_STALLS, 0)
		       : 0;
}

static void add_cycles(struct evidence *evidence, const struct measurements *all,
		       const struct measurement *seen)
{
	const struct cycles *const cycles = &seen->cycles;
	/* Others' use of the caches and of memory comes in regimes too, and no probe sees it. */
	const double caution =
		seen->series->is_unsliced ? cycles->variance.freedom + 1 : CAUTION_WITH_CYCLES;
	bool mixed = false;

	if (cycles->lack != CYCLES_KNOWN || !saw_quiet(all, seen))
		return;
	for (size_t i = 0; i < all->count; i++)
		mixed |= all->items[i].cycles.lack == CYCLES_KNOWN &&
			 all->items[i].series->is_coarse != seen->series->is_coarse;
	evidence->mixes_probes |= mixed;
	add(evidence, BASIS_CYCLES, seen,
	    (struct observation){
		    .value = -log(cycles->multiplies),
		    .least_variance = cycles->variance.value,
		    .cautious = {caution * cycles->variance.value, cycles->variance.freedom},
		    .probe = log(cycles->multiply_ns / (double)NS_PER_SECOND),
		    .doubt = (mixed ? GAP_OF_METHODS : 0) + doubt_of_crowding(seen),
		    /* The tests that vary within a run drift most, and none more than boots differ.
		     */
		    .drift = fmin(all->drift * cycles->variance.value,
				  pow(seen->run->kind.boot_spread, 2)),
	    });
}

static void add_stalls(struct evidence *evidence, const struct measurement *seen)
{
	const struct stalls stalls = stalls_of(seen->section, seen->series, &seen->cycles);
	const double neighbours = neighbours_of(seen);

	if (isnan(stalls.variance.value))
		return;
	add(evidence, BASIS_STALLS, seen,
	    (struct observation){
		    .value = log1p(-stalls.share),
		    .least_variance = stalls.variance.value,
		    .cautious = stalls.variance,
		    .probe = NAN,
		    /* Another process on our CPU looks like a stall. */
		    .doubt = -log1p(-fmin(stalls.share, fmax(neighbours, 0))) +
			     (seen->series->is_coarse ? 1 : SWAY_OF_STEAL) * stalls.stolen_share,
	    });
}

static bool have_other_cores(const struct measurements *all)
{
	const char *kind = NULL;

	for (size_t i = 0; i < all->count; i++) {
		const char *const own = run_fact(all->items[i].run, CORE_KIND_FACT);

		if (own != NULL && kind != NULL && !text_equal(own, kind))
			return true;
		kind = own != NULL ? own : kind;
	}
	return false;
}

static bool has_both(const struct evidence *evidence, enum basis basis)
{
	return evidence->sides[basis][OLD].count > 0 && evidence->sides[basis][NEW].count > 0;
}

/* The values become rates at the old side's clock, so that a row shows figures in its test's unit.
 */
static void turn_into_rates(struct evidence *evidence)
{
	const bool has_cycles = has_both(evidence, BASIS_CYCLES);
	const struct observations *const old =
		&evidence->sides[has_cycles ? BASIS_CYCLES : BASIS_RATE][OLD];
	struct moments clocks = {0};
	struct moments rates = {0};

	for (size_t i = 0; i < old->count; i++) {
		moments_add(&clocks, has_cycles ? -old->items[i].probe : 0);
		moments_add(&rates, old->items[i].value);
	}
	for (int basis = BASIS_CYCLES; basis <= BASIS_STALLS; basis++)
		for (int side = OLD; side < SIDES; side++)
			for (size_t i = 0; i < evidence->sides[basis][side].count; i++)
				evidence->sides[basis][side].items[i].value +=
					clocks.mean + (basis == BASIS_STALLS ? rates.mean : 0);
}

/* A boot's layout moves the cost of every loop, and hardly that of the pauses between them. */
double boot_allowance(const struct comparison *comparison, enum basis basis)
{
	return comparison->kind.boot_spread / (basis == BASIS_STALLS ? 2 : 1);
}

struct evidence evidence_of(const struct comparison *comparison, const struct run_set sides[SIDES],
			    const struct row_query *query)
{
	const struct measurements all = measurements_of(sides, query);
	const bool other_cores = comparison->other_cpus || have_other_cores(&all);
	struct evidence evidence = {0};
	bool any_cycles = false;
	bool is_unsliced = false;

	for (const struct measurement *seen = all.items;
	     seen != NULL && seen < all.items + all.count; seen++) {
		add_rate(&evidence, comparison, seen);
		add_weighted(&evidence, seen);
		any_cycles |= seen->cycles.lack == CYCLES_KNOWN;
		is_unsliced |= seen->series->is_unsliced;
		if (other_cores)
			continue;
		add_cycles(&evidence, &all, seen);
		add_stalls(&evidence, seen);
	}
	turn_into_rates(&evidence);
	if (any_cycles && !has_both(&evidence, BASIS_CYCLES))
		evidence.lack = other_cores ? NOTE_CLASSIC_FOR_CPUS : NOTE_CLASSIC_FOR_CHUNKS;
	for (int basis = 0; basis < BASES; basis++)
		evidence.methods[basis] = (struct method){
			.basis = basis,
			.alpha = basis_alpha(basis,
					     has_both(&evidence, BASIS_CYCLES) ||
						     has_both(&evidence, BASIS_STALLS),
					     query->alpha),
			.margin_percent = query->margin_percent,
			.allowance = boot_allowance(comparison, basis),
			.trusts_samples = is_count(&comparison->kind),
			.probe_sway = basis == BASIS_RATE ? SWAY_OF_PROBES
				      : is_unsliced       ? 1
							  : SWAY_OF_CLOCK,
		};

	free(all.items);
	return evidence;
}

void evidence_free(struct evidence *evidence)
{
	for (int basis = 0; basis < BASES; basis++)
		for (int side = OLD; side < SIDES; side++)
			free(evidence->sides[basis][side].items);
}

double possible_bias(const struct method *method, double probe_gap, double others)
{
	return method->probe_sway * fmax(fabs(probe_gap), 0) +
	       log1p(SWAY_OF_OTHERS * fmax(others - OTHERS_TOLERANCE, 0));
}

void note_conditions(struct comparison *comparison, const struct contrast *classic,
		     struct change *change)
{
	const uint64_t copies = change->copies;
	const double gap = classic->probe_gap;

	if (classic->others[NEW] > classic->others[OLD] + OTHERS_TOLERANCE)
		change->cause = NOTE_CAUSE_OTHERS;
	else if (gap > QUIET_TOLERANCE)
		change->cause = NOTE_CAUSE_PROBES;

	if (fabs(gap) > QUIET_TOLERANCE)
		note(&comparison->notes,
		     (struct note){NOTE_SLOWER_PROBES, .side = side_name(gap > 0 ? NEW : OLD),
				   .copies = copies, .figures = {as_percent(fabs(gap))}});
	if (fmax(classic->others[OLD], classic->others[NEW]) > OTHERS_TOLERANCE)
		note(&comparison->notes, (struct note){NOTE_OTHERS_ON_SIDES, .copies = copies,
						       .figures = {100 * classic->others[OLD],
								   100 * classic->others[NEW]}});
}

struct estimate estimate_of(double old_rate, struct interval interval)
{
	return (struct estimate){.known = true,
				 .rates = {exp(old_rate), exp(old_rate + interval.centre)},
				 .interval = interval};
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
