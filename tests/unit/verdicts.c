/* Comparisons and cycles of runs on a simulated machine, from fixed seeds. A neighbour comes
 * and goes on it in regimes of 30 ms to 100 s, and takes 40% of the speed. */
#include "base/number.h"
#include "judge/analyse/cycles.h"
#include "judge/analyse/summary.h"
#include "judge/compare/comparison.h"
#include "stats/random.h"
#include "unit.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SAMPLES = 10, SLICES = 50, TRIALS = 200 };

#define SLICE_NS (10 * NS_PER_MS)

static const double TRUE_RATE = 1e6;

struct world {
	uint64_t random;
	uint64_t regime_left; /* in slices */
	bool disturbed;
	bool sees_quiet; /* whether the test is one that probes can vouch for */
	bool stalls;
	uint64_t boots; /* so far; 0 if runs name none */
};

static double jitter(struct world *world, double size)
{
	return 1 + size * ((double)random_below(&world->random, 2001) / 1000 - 1);
}

static void pass_time(struct world *world, uint64_t slices)
{
	while (slices >= world->regime_left) {
		slices -= world->regime_left;
		world->disturbed = !world->disturbed;
		world->regime_left = UINT64_C(3) << random_below(&world->random, 12);
	}
	world->regime_left -= slices;
}

static void add_slice(struct world *world, struct run *run, double speed)
{
	struct series *const series = run->sections[0].series;
	struct sample *const sample = &series->samples[series->sample_count - 1];
	/* 20 ms in every 200. It upsets the probes of its slice, as a sleep can. */
	const uint64_t stall_ns =
		world->stalls && random_below(&world->random, 18) == 0 ? 2 * SLICE_NS : 0;

	pass_time(world, 1);

	const double loops =
		TRUE_RATE * speed * (world->disturbed ? 0.6 : 1) * jitter(world, 0.03) / 100;
	const double wide_ns =
		(world->disturbed || stall_ns > 0 ? 8500 : 5000) * jitter(world, 0.005);

	sample->loops += loops;
	sample->costs[METRIC_RATE] += (double)(SLICE_NS + stall_ns);
	moments_add(&run->sections[0].wide_probe, wide_ns);
	if (!world->sees_quiet)
		return;

	const float contention = (float)(wide_ns / 3000);
	struct section *const section = run->sections;

	sample->probed.ns += (double)(SLICE_NS + stall_ns);
	sample->probed.stall_ns += (double)stall_ns;
	*APPEND(series->chunks, series->chunk_count) =
		(struct probed_chunk){(uint32_t)series->sample_count - 1, contention,
				      .multiplies = (double)SLICE_NS / loops, .multiply_ns = 1};
	if (section->quiet_contention == 0 || contention < section->quiet_contention)
		section->quiet_contention = contention;
}

static struct run *empty_run(void)
{
	struct run *const run = allocate(1, sizeof *run);

	run->kind = RUN_KINDS[0];
	run->samples = SAMPLES;
	*APPEND(run->tests, run->test_count) = (struct test){.name = text_copy("pipe"),
							     .label = text_copy("Pipe"),
							     .unit = text_copy("lps"),
							     .scale = 1,
							     .in_index_suite = true,
							     .samples = run->samples,
							     .version = 1,
							     .margin_percent = NAN};
	*APPEND(run->sections, run->section_count) =
		(struct section){.copies = 1, .series = allocate(1, sizeof(struct series))};
	run->sections[0].series->metric = METRIC_RATE;
	return run;
}

static void begin_sample(struct run *run)
{
	struct series *const series = run->sections[0].series;

	APPEND(series->samples, series->sample_count)->all_loops = 1;
}

static struct run *lone_run(struct world *world, double speed)
{
	struct run *const run = empty_run();

	if (world->boots > 0)
		*APPEND(run->facts, run->fact_count) = (struct fact){
			text_copy("boot_id"), text_format("%" PRIu64, world->boots++), NAN};
	pass_time(world, 12000);
	speed *= jitter(world, 0.01);
	for (int slice = 0; slice < SAMPLES * SLICES; slice++) {
		if (slice % SLICES == 0)
			begin_sample(run);
		add_slice(world, run, speed);
		pass_time(world, 5);
	}
	return run;
}

static void paired_runs(struct world *world, double new_speed, struct run *runs[SIDES])
{
	for (size_t side = OLD; side < SIDES; side++) {
		runs[side] = empty_run();
		runs[side]->pair = (struct pair){1, side, DEFAULT_MARGIN_PERCENT, true};
	}
	for (int slice = 0; slice < SAMPLES * SLICES; slice++) {
		const uint64_t leader = random_below(&world->random, 2);

		for (uint64_t half = 0; half < 2; half++) {
			if (slice % SLICES == 0)
				begin_sample(runs[leader ^ half]);
			add_slice(world, runs[leader ^ half],
				  (leader ^ half) == NEW ? new_speed : 1);
		}
	}
}

static struct change change_between(struct run **old, size_t old_count, struct run **new,
				    size_t new_count)
{
	static const struct baseline NO_INDEX;
	const struct compare_options options = {
		.margin_percent = NAN, .baseline = &NO_INDEX, .command = "kindex"};
	struct comparison *const comparison = compare_runs(
		(const struct run_set[SIDES]){{old, .count = old_count}, {new, .count = new_count}},
		&options, &(struct error){0});
	const struct change change = comparison->changes[0];

	comparison_free(comparison);
	return change;
}

static void free_runs(struct run **runs, size_t count)
{
	for (size_t i = 0; i < count; i++)
		run_free(runs[i]);
}

/* Frees the runs. */
static struct change judge(struct run **old, struct run **new, size_t count)
{
	const struct change change = change_between(old, count, new, count);

	free_runs(old, count);
	free_runs(new, count);
	return change;
}

enum design { PAIRED, ONE_RUN = 1, FIVE_RUNS = 5 };

static struct change trial(struct world *world, enum design design, const double speeds[SIDES],
			   bool swapped)
{
	struct run *runs[SIDES][FIVE_RUNS];

	if (design == PAIRED) {
		struct run *pair[SIDES];

		paired_runs(world, speeds[NEW] / speeds[OLD], pair);
		return judge(&pair[swapped], &pair[!swapped], 1);
	}
	for (int side = OLD; side < SIDES; side++)
		for (size_t i = 0; i < design; i++)
			runs[side][i] = lone_run(world, speeds[side]);
	return judge(runs[swapped], runs[!swapped], design);
}

static const enum design DESIGNS[] = {PAIRED, ONE_RUN, FIVE_RUNS};

TEST(swapping_sides_mirrors_the_result_and_scaling_both_changes_nothing)
{
	for (uint64_t seed = 0; seed < 60; seed++) {
		const struct world start = {.random = seed, .sees_quiet = seed % 2 == 0};
		struct world worlds[] = {start, start, start};
		const enum design design = DESIGNS[seed % COUNT_OF(DESIGNS)];
		const struct change plain =
			trial(&worlds[0], design, (const double[]){1, 0.9}, false);
		const struct change swapped =
			trial(&worlds[1], design, (const double[]){1, 0.9}, true);
		const struct change scaled =
			trial(&worlds[2], design, (const double[]){1000, 900}, false);

		for (enum metric metric = EVENTS; metric < METRICS; metric++) {
			const struct interval *const interval = &plain.estimates[metric].interval;

			if (!plain.estimates[metric].known)
				continue;
			assert_near(swapped.estimates[metric].interval.centre, -interval->centre,
				    1e-9);
			assert_near(scaled.estimates[metric].interval.centre, interval->centre,
				    1e-9);
			assert_near(scaled.estimates[metric].interval.above, interval->above, 1e-9);
			assert_near(swapped.estimates[metric].interval.below, interval->above,
				    1e-9);
		}
		assert_int_equal(scaled.verdict, plain.verdict);
	}
}

TEST(identical_sides_raise_at_most_one_false_alarm_in_a_hundred)
{
	for (size_t kind = 0; kind < 2 * COUNT_OF(DESIGNS); kind++) {
		struct world world = {.random = kind, .sees_quiet = kind % 2 == 0};
		int alarms = 0;

		for (int i = 0; i < TRIALS; i++) {
			const enum verdict verdict =
				trial(&world, DESIGNS[kind / 2], (const double[]){1, 1}, false)
					.verdict;

			alarms += verdict == VERDICT_SLOWER || verdict == VERDICT_FASTER;
		}
		assert_in_range(alarms, 0, TRIALS / 100);
	}
}

TEST(pairs_and_five_probed_runs_find_a_loss_of_four_percent)
{
	for (size_t kind = 0; kind < 2; kind++) {
		struct world world = {.random = 7, .sees_quiet = true, .boots = 1};
		int found = 0;

		for (int i = 0; i < TRIALS; i++)
			found += trial(&world, kind == 0 ? PAIRED : FIVE_RUNS,
				       (const double[]){1, 0.96}, false)
					 .verdict == VERDICT_SLOWER;
		/* Some runs here never see a quiet CPU, which leaves a side with too few. */
		assert_in_range(found, kind == 0 ? TRIALS * 9 / 10 : TRIALS * 2 / 3, TRIALS);
	}
}

TEST(a_stall_that_upsets_the_probes_is_measured_apart_from_the_cycles)
{
	struct world world = {.random = 3, .sees_quiet = true, .stalls = true};
	struct moments costs = {0};
	struct moments stalls = {0};

	for (int i = 0; i < TRIALS; i++) {
		struct run *const run = lone_run(&world, 1);
		const struct section *const section = run->sections;
		const struct cycles cycles = cycles_of(section, section->series);

		/* The others never saw a quiet CPU, which only another run can show. */
		if (cycles.lack == CYCLES_KNOWN && section->quiet_contention < 2)
			moments_add(&costs, cycles.multiplies * TRUE_RATE / 1e9);
		moments_add(&stalls, stalls_of(section, section->series, &cycles).share);
		run_free(run);
	}
	assert_in_range(costs.count, TRIALS / 2, TRIALS);
	/* The faster chunks are 2% faster than the mean here. */
	assert_near(costs.mean, 0.98, 0.005);
	assert_near(stalls.mean, 0.1, 0.005);
}

static void spread_samples(struct series *series)
{
	for (size_t i = 0; i < series->chunk_count; i++)
		series->chunks[i].multiplies *= 1 + 0.01 * series->chunks[i].sample;
}

TEST(cycles_of_sides_that_take_turns_need_no_allowance_for_drift)
{
	enum { RUNS = 4 };
	enum { IN_TURNS, IN_BLOCKS, AFTER_A_PAUSE, ORDERS };
	double reaches[ORDERS];

	for (size_t order = 0; order < ORDERS; order++) {
		struct world world = {.random = 5, .regime_left = UINT64_MAX, .sees_quiet = true};
		struct run *runs[SIDES][RUNS];

		for (size_t side = OLD; side < SIDES; side++) {
			for (size_t i = 0; i < RUNS; i++) {
				runs[side][i] = lone_run(&world, 1);
				spread_samples(runs[side][i]->sections[0].series);
				*APPEND(runs[side][i]->facts, runs[side][i]->fact_count) =
					(struct fact){text_copy("boot_id"), text_copy("one"), NAN};
				runs[side][i]->sections[0].first.time_ms =
					order == IN_TURNS
						? SIDES * i + side
						: (order == IN_BLOCKS ? RUNS : 100) * side + i;
			}
		}
		reaches[order] =
			judge(runs[OLD], runs[NEW], RUNS).estimates[METRIC_CYCLES].interval.below;
	}
	assert_true(reaches[IN_BLOCKS] > 1.1 * reaches[IN_TURNS]);
	assert_true(reaches[AFTER_A_PAUSE] > 1.1 * reaches[IN_BLOCKS]);
}

static void one_line_that_surely_grew_is_slower_whatever_the_margin_of_the_sum(void **state)
{
	struct change change = {.unit = "transfers", .margin_percent = 25, .has_own_margin = true};

	(void)state;
	change.estimates[METRIC_TRANSFERS] = (struct estimate){true, .interval = {0, 0.05, 0.05}};
	change.estimates[METRIC_HOTTEST_LINE] =
		(struct estimate){true, .interval = {-0.12, 0.04, 0.04}};
	change_decide(&change);
	assert_int_equal(change.verdict, VERDICT_SLOWER);
	change.estimates[METRIC_HOTTEST_LINE].interval.centre = -0.08;
	change_decide(&change);
	assert_int_equal(change.verdict, VERDICT_SAME);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(cycles_of_sides_that_take_turns_need_no_allowance_for_drift),
		cmocka_unit_test(a_stall_that_upsets_the_probes_is_measured_apart_from_the_cycles),
		cmocka_unit_test(
			swapping_sides_mirrors_the_result_and_scaling_both_changes_nothing),
		cmocka_unit_test(identical_sides_raise_at_most_one_false_alarm_in_a_hundred),
		cmocka_unit_test(pairs_and_five_probed_runs_find_a_loss_of_four_percent),
		cmocka_unit_test(
			one_line_that_surely_grew_is_slower_whatever_the_margin_of_the_sum),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
