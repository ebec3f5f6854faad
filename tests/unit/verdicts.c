/* Comparisons and steady rates of runs on a simulated machine, from fixed seeds. A neighbour comes
 * and goes on it in regimes of 30 ms to 100 s, and takes 40% of the speed. */
#include "base/number.h"
#include "judge/analyse/steady.h"
#include "judge/analyse/summary.h"
#include "judge/compare/comparison.h"
#include "stats/random.h"
#include "unit.h"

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
	sample->ns += SLICE_NS + stall_ns;
	moments_add(&run->sections[0].wide_probe, wide_ns);
	if (world->sees_quiet)
		*APPEND(series->probed, series->probed_count) = (struct probed_slice){
			series->sample_count - 1, loops,   (double)(SLICE_NS + stall_ns),
			(double)stall_ns,         wide_ns, 3000,
			wide_ns * 0.98,           3000};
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
		runs[side]->pair = (struct pair){1, side, DEFAULT_MARGIN_PERCENT};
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

/* Frees the runs. */
static struct change judge(struct run **old, struct run **new, size_t count)
{
	static const struct baseline NO_INDEX;
	const struct compare_options options = {
		.margin_percent = NAN, .baseline = &NO_INDEX, .command = "kindex"};
	struct comparison *const comparison =
		compare_runs((const struct run_set[SIDES]){{old, count}, {new, count}}, &options,
			     &(struct error){0});
	const struct change change = comparison->changes[0];

	comparison_free(comparison);
	for (size_t i = 0; i < count; i++) {
		run_free(old[i]);
		run_free(new[i]);
	}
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

		assert_near(swapped.estimate.interval.centre, -plain.estimate.interval.centre,
			    1e-9);
		assert_near(swapped.estimate.interval.reach, plain.estimate.interval.reach, 1e-9);
		assert_near(scaled.estimate.interval.centre, plain.estimate.interval.centre, 1e-9);
		assert_near(scaled.estimate.interval.reach, plain.estimate.interval.reach, 1e-9);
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

TEST(pairs_and_five_steady_runs_find_a_loss_of_four_percent)
{
	for (size_t kind = 0; kind < 2; kind++) {
		struct world world = {.random = 7, .sees_quiet = true};
		int found = 0;

		for (int i = 0; i < TRIALS; i++)
			found += trial(&world, kind == 0 ? PAIRED : FIVE_RUNS,
				       (const double[]){1, 0.96}, false)
					 .verdict == VERDICT_SLOWER;
		/* Some runs here never see a quiet CPU, which leaves a side with too few. */
		assert_in_range(found, kind == 0 ? TRIALS * 9 / 10 : TRIALS * 2 / 3, TRIALS);
	}
}

TEST(the_steady_rate_keeps_a_stall_that_upsets_the_probes)
{
	struct world world = {.random = 3, .sees_quiet = true, .stalls = true};
	struct moments rates = {0};

	for (int i = 0; i < TRIALS; i++) {
		struct run *const run = lone_run(&world, 1);
		const struct steady steady = steady_of(run->sections[0].series);

		/* The others never saw a quiet CPU, which only another run can show. */
		if (steady.lack == STEADY_KNOWN && steady.best_contention < 2)
			moments_add(&rates, steady.rate / TRUE_RATE);
		run_free(run);
	}
	assert_in_range(rates.count, TRIALS / 2, TRIALS);
	assert_near(rates.mean, 0.9, 0.005);
}

TEST(slices_that_are_all_worse_than_the_best_moments_give_no_steady_rate)
{
	struct world world = {.disturbed = true, .regime_left = UINT64_MAX, .sees_quiet = true};
	struct run *const run = lone_run(&world, 1);
	const struct series *const series = run->sections[0].series;

	for (size_t i = 0; i < series->probed_count; i += 20)
		series->probed[i].best_wide_ns = 5000;
	assert_int_equal(steady_of(series).lack, STEADY_TOO_DISTURBED);
	run_free(run);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			swapping_sides_mirrors_the_result_and_scaling_both_changes_nothing),
		cmocka_unit_test(identical_sides_raise_at_most_one_false_alarm_in_a_hundred),
		cmocka_unit_test(pairs_and_five_steady_runs_find_a_loss_of_four_percent),
		cmocka_unit_test(the_steady_rate_keeps_a_stall_that_upsets_the_probes),
		cmocka_unit_test(
			slices_that_are_all_worse_than_the_best_moments_give_no_steady_rate),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
