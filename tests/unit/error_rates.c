/* How often whole comparisons of six tests give each verdict, on made-up runs from fixed seeds. It
 * prints the tables of docs/methods.md, for which TRIALS in the environment is 2000. */
#include "base/number.h"
#include "base/text.h"
#include "judge/compare/comparison.h"
#include "stats/random.h"

#include "unit.h"

#include <inttypes.h>
#include <stdlib.h>

enum { TESTS = 6, SAMPLES = 5, MOST_BOOTS = 10, MOST_PAIRS = 64, CHUNKS = 2 };

static const char *const NAMES[TESTS] = {"a", "b", "c", "d", "e", "f"};

static int trials = 200;
static uint64_t seed = 1;

struct machine {
	double boot_spread; /* of the cycles, and so of the rate too */
	double rate_spread; /* of the rate alone, from boot to boot */
	double sample_spread;
	bool has_heavy_tails; /* Student's t with three degrees of freedom */
	bool has_probes;
	bool is_busy; /* half of the boots never see the CPU quiet */
};

static double normal(void)
{
	const double radius =
		sqrt(-2 * log((double)(random_below(&seed, UINT32_MAX) + 1) / UINT32_MAX));

	return radius * cos(2 * acos(-1) * (double)random_below(&seed, UINT32_MAX) / UINT32_MAX);
}

static double noise(const struct machine *machine, double spread)
{
	double squares = 0;

	for (int i = 0; i < 3 && machine->has_heavy_tails; i++)
		squares += pow(normal(), 2);
	return exp(spread * normal() / (machine->has_heavy_tails ? sqrt(squares) : 1));
}

static void add_sample(struct series *series, const struct machine *machine, double speed,
		       double rate_factor)
{
	const double loops = 1e6 * speed * noise(machine, machine->sample_spread);

	for (int i = 0; i < CHUNKS && machine->has_probes; i++)
		*APPEND(series->chunks, series->chunk_count) =
			(struct probed_chunk){(uint32_t)series->sample_count, 1,
					      .multiplies = 1e9 / loops, .multiply_ns = 1};
	*APPEND(series->samples, series->sample_count) =
		(struct sample){loops * rate_factor, .costs[METRIC_RATE] = 1e9, .all_loops = 1,
				.probed.ns = machine->has_probes ? 1e9 : 0};
}

static struct run *run_of(uint64_t boot, uint64_t samples)
{
	struct run *const run = allocate(1, sizeof *run);
	struct series *const series = allocate(TESTS, sizeof *series);

	run->kind = RUN_KINDS[0];
	*APPEND(run->facts, run->fact_count) =
		(struct fact){text_copy("boot_id"), text_format("%" PRIu64, boot), NAN};
	for (size_t i = 0; i < TESTS; i++) {
		*APPEND(run->tests, run->test_count) =
			(struct test){text_copy(NAMES[i]), text_copy(NAMES[i]), text_copy("lps"),
				      .scale = 1,          .samples = samples,  .version = 1};
		series[i].metric = METRIC_RATE;
	}
	*APPEND(run->sections, run->section_count) =
		(struct section){1, series, .quiet_contention = 1};
	return run;
}

static struct comparison *compare(const struct run_set sides[SIDES])
{
	static const struct baseline NO_INDEX;

	return compare_runs(sides,
			    &(struct compare_options){.margin_percent = NAN, .baseline = &NO_INDEX},
			    &(struct error){0});
}

struct tally {
	int moved; /* comparisons with a row that is slower or faster */
	int same;  /* rows */
};

static void count_verdicts(struct tally *tally, const struct comparison *comparison)
{
	bool has_moved = false;

	assert_int_equal(comparison->change_count, TESTS);
	for (size_t i = 0; i < TESTS; i++) {
		has_moved |= change_has_moved(&comparison->changes[i]);
		tally->same += comparison->changes[i].verdict == VERDICT_SAME;
	}
	tally->moved += has_moved;
}

/* The new side's rate is multiplied by `rate_factor`, and its cycles stay. */
static struct tally compare_boots(const struct machine *machine, const size_t boots[SIDES],
				  double rate_factor)
{
	struct tally tally = {0};

	for (int trial = 0; trial < trials; trial++) {
		struct run *runs[SIDES * MOST_BOOTS];

		for (size_t boot = 0; boot < boots[OLD] + boots[NEW]; boot++) {
			runs[boot] = run_of(boot, SAMPLES);
			if (machine->is_busy)
				runs[boot]->sections->quiet_contention +=
					(double)random_below(&seed, 2);
			for (size_t test = 0; test < TESTS; test++) {
				const double speed = noise(machine, machine->boot_spread);
				const double factor = noise(machine, machine->rate_spread) *
						      (boot < boots[OLD] ? 1 : rate_factor);

				for (int i = 0; i < SAMPLES; i++)
					add_sample(&runs[boot]->sections->series[test], machine,
						   speed, factor);
			}
		}

		struct comparison *const comparison = compare((const struct run_set[SIDES]){
			{runs, .count = boots[OLD]}, {runs + boots[OLD], .count = boots[NEW]}});

		count_verdicts(&tally, comparison);
		comparison_free(comparison);
		for (size_t boot = 0; boot < boots[OLD] + boots[NEW]; boot++)
			run_free(runs[boot]);
	}
	return tally;
}

/* As `ab` does, it doubles the samples of each test that has no verdict. */
static struct tally alternate(const struct machine *machine, uint64_t first_look)
{
	struct tally tally = {0};

	for (int trial = 0; trial < trials; trial++) {
		struct run *runs[SIDES] = {run_of(0, first_look), run_of(0, first_look)};
		struct comparison *comparison = NULL;

		for (uint64_t pairs = first_look; pairs <= MOST_PAIRS; pairs *= 2) {
			for (size_t side = OLD; side < SIDES; side++) {
				runs[side]->pair =
					(struct pair){1, side, DEFAULT_MARGIN_PERCENT, true};
				for (size_t test = 0; test < TESTS; test++)
					while (runs[side]->sections->series[test].sample_count <
						       pairs &&
					       (comparison == NULL ||
						comparison->changes[test].verdict ==
							VERDICT_INCONCLUSIVE))
						add_sample(&runs[side]->sections->series[test],
							   machine, 1,
							   noise(machine, machine->rate_spread));
			}
			if (comparison != NULL)
				comparison_free(comparison);
			comparison = compare((const struct run_set[SIDES]){
				{&runs[OLD], .count = 1}, {&runs[NEW], .count = 1}});
		}
		count_verdicts(&tally, comparison);
		comparison_free(comparison);
		run_free(runs[OLD]);
		run_free(runs[NEW]);
	}
	return tally;
}

/* One cell may lie beyond the promise by the luck of its draws, but by no more than three standard
 * errors. */
static void assert_share(int count, int of, double promised)
{
	print_message(" %5.1f%%", 100.0 * count / of);
	assert_true(count <= of * promised + 3 * sqrt(of * promised * (1 - promised)));
}

TEST(identical_boots_give_a_false_verdict_in_at_most_one_comparison_of_twenty)
{
	static const double SPREADS[] = {0.005, 0.02, 0.05, 0.1, 0.2};
	static const size_t BOOTS[][SIDES] = {{3, 3}, {5, 5}, {10, 10}, {10, 3}};
	static const char *const METRICS_HAD[] = {"rate alone", "cycles", "cycles in half"};

	for (int kind = 0; kind < 6; kind++) {
		const bool has_heavy_tails = kind / 3;
		const bool has_probes = kind % 3;
		int moved = 0;

		for (size_t boots = 0; boots < COUNT_OF(BOOTS); boots++) {
			print_message("%s, %s, %zu and %zu boots:",
				      has_heavy_tails ? "heavy tails" : "normal",
				      METRICS_HAD[kind % 3], BOOTS[boots][OLD], BOOTS[boots][NEW]);
			for (size_t i = 0; i < COUNT_OF(SPREADS); i++) {
				const struct machine machine = {SPREADS[i], has_probes * SPREADS[i],
								0.005,      has_heavy_tails,
								has_probes, kind % 3 == 2};
				const struct tally tally = compare_boots(&machine, BOOTS[boots], 1);

				assert_share(tally.moved, trials, FAMILY_ALPHA);
				moved += tally.moved;
			}
			print_message("\n");
		}
		assert_in_range(moved, 1,
				(uint64_t)trials * COUNT_OF(BOOTS) * COUNT_OF(SPREADS) / 20);
	}
}

TEST(so_does_ab_at_every_first_look)
{
	static const uint64_t FIRST_LOOKS[] = {1, 2, 3, 4, 5, 10, 30};

	for (int kind = 0; kind < 4; kind++) {
		const struct machine machine = {0, 0.1, 0.1, kind / 2, .has_probes = kind % 2};

		print_message("%s, %s, -i 1 2 3 4 5 10 30:", kind / 2 ? "heavy tails" : "normal",
			      kind % 2 ? "cycles" : "rate alone");
		for (size_t i = 0; i < COUNT_OF(FIRST_LOOKS); i++)
			assert_share(alternate(&machine, FIRST_LOOKS[i]).moved, trials,
				     FAMILY_ALPHA);
		print_message("\n");
	}
}

TEST(a_loss_of_eight_percent_in_the_rate_alone_is_same_in_at_most_one_row_of_ten)
{
	static const double SPREADS[] = {0.02, 0.05, 0.07, 0.1, 0.25};

	for (int has_lost = 1; has_lost >= 0; has_lost--) {
		print_message("same, %s, where rates vary by 2 5 7 10 25%%:",
			      has_lost ? "after that loss" : "with none");
		for (size_t i = 0; i < COUNT_OF(SPREADS); i++) {
			const struct machine machine = {0.002, SPREADS[i], 0.002,
							.has_probes = true};
			const int same =
				compare_boots(&machine, (const size_t[]){5, 5}, has_lost ? 0.92 : 1)
					.same;

			assert_share(same, trials * TESTS, has_lost ? 0.1 : 1);
			assert_true(has_lost || same > trials * TESTS / 10);
		}
		print_message("\n");
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			identical_boots_give_a_false_verdict_in_at_most_one_comparison_of_twenty),
		cmocka_unit_test(so_does_ab_at_every_first_look),
		cmocka_unit_test(
			a_loss_of_eight_percent_in_the_rate_alone_is_same_in_at_most_one_row_of_ten),
	};

	const char *const wanted = getenv("TRIALS");

	if (wanted != NULL)
		trials = (int)strtol(wanted, NULL, 10);
	return cmocka_run_group_tests(tests, NULL, NULL);
}
