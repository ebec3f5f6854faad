/* Judges one kernel against another, in the tests that run the code in which they differ. */
#include "cli/check/check.h"

#include "base/files.h"
#include "base/io.h"
#include "base/signals.h"
#include "base/text.h"
#include "judge/diff/reaching.h"
#include "measure/target/image.h"
#include "render/glance.h"

#include <fcntl.h>
#include <stdlib.h>

/* So many tests take about as long as a boot. */
enum { FIRST_TESTS = 3 };

static const struct words WHOLE_SUITE = {(char *[]){(char[]){"kernel"}, NULL}, 1};

void pair_free(const struct check *check, struct kernel_pair *pair)
{
	/* The calls of a hundred commits would not fit in memory. */
	for (int side = OLD; side < SIDES; side++)
		if (pair->runs[side] != NULL && pair->runs[side] != check->surveys[NEW])
			run_drop_calls(pair->runs[side]);
	words_free(&pair->config);
	words_free(&pair->differing);
}

struct diff diff_between(const struct check *check, size_t old, size_t new,
			 const struct words *config)
{
	return checkout_diff(check->trees[old], check->trees[new], config);
}

static struct kernel_code code_of(const char *kernel)
{
	char *const map_path = path_from(kernel, "System.map");
	char *const image = path_from(kernel, "bzImage");
	int map = open(map_path, O_RDONLY | O_CLOEXEC);
	struct symbols symbols = symbols_read(map);
	const struct kernel_code code = image_code(image, &symbols);

	symbols_free(&symbols);
	close_once(&map);
	free(image);
	free(map_path);
	return code;
}

/* False if either does not build. */
static bool build_pair(struct check *check, struct kernel_pair *pair)
{
	struct kernel_code codes[SIDES] = {{0}};
	bool is_built = true;

	for (int side = OLD; side < SIDES && is_built; side++) {
		char *const kernel = kernel_of(check, pair->commits[side]);

		is_built = kernel != NULL;
		if (is_built)
			codes[side] = code_of(kernel);
		if (is_built && side == NEW)
			pair->config = kernel_config(kernel);
		free(kernel);
	}
	pair->has_digests = codes[OLD].function_count > 0 && codes[NEW].function_count > 0;
	pair->differing = code_differences(&codes[OLD], &codes[NEW]);
	code_free(&codes[OLD]);
	code_free(&codes[NEW]);
	return is_built;
}

static struct run_set surveys_of(struct check *check)
{
	return (struct run_set){
		check->surveys,
		.count = check->surveys[OLD] == NULL ? 0 : 1 + (check->surveys[NEW] != NULL)};
}

/* Those that have run any of the functions. No other can reach what is new, unless data has
 * changed. */
static struct words tests_for(struct check *check, struct words *functions)
{
	struct run **const surveys = check->surveys;

	words_sort_unique(functions);
	if (functions->count > 0 && surveys[OLD] == NULL &&
	    !count_kernels(check, 1, (const size_t[]){0}, &WHOLE_SUITE, 0, surveys))
		surveys[OLD] = NULL;

	const struct run_set known = surveys_of(check);

	return functions->count > 0 ? tests_reaching(&known, functions) : (struct words){0};
}

/* The likeliest come first. On a kernel that was not surveyed, any test that runs an earlier
 * commit's code may be led to this one's. */
static struct words tests_for_pair(struct check *check, const struct kernel_pair *pair,
				   const struct diff *diff)
{
	struct kernel_pair earlier = {.commits = {0, pair->commits[OLD]}};
	struct words functions = {0};

	for (size_t i = 0; i < pair->differing.count; i++)
		words_add(&functions, pair->differing.list[i]);
	diff_name_functions(diff, &functions);

	struct words tests = tests_for(check, &functions);

	if (functions.count > 0 && pair->commits[OLD] != 0 &&
	    pair->commits[OLD] != check->surveyed_commit)
		build_pair(check, &earlier);

	struct words others = tests_for(check, &earlier.differing);

	for (size_t i = 0; i < others.count; i++)
		words_take_once(&tests, text_copy(others.list[i]));
	for (size_t i = 0;
	     pair->moved_tests != NULL && i < pair->moved_tests->count && functions.count > 0; i++)
		words_take_once(&tests, text_copy(pair->moved_tests->list[i]));
	words_free(&others);
	words_free(&functions);
	pair_free(check, &earlier);
	return tests;
}

static void judge_boots(const struct check *check, struct kernel_pair *pair, struct cost *cost,
			size_t boots)
{
	struct error error = {0};

	for (int side = OLD; side < SIDES; side++) {
		pair->boots[side][0] = pair->runs[side];
		pair->sides[side] = (struct run_set){pair->boots[side], .count = boots};
	}
	cost_judge(cost, pair->sides, compare_options_of(check->job), &error);
	die_on(&error);
}

static bool count_pair(struct check *check, struct kernel_pair *pair, struct cost *cost,
		       const struct words *tests, bool may_stop)
{
	struct run *again[SIDES] = {0};

	if (!count_kernels(check, SIDES, pair->commits, tests, 0, pair->runs))
		return false;
	judge_boots(check, pair, cost, 1);

	struct words strays = stray_tests(cost->comparison, may_stop);
	const bool goes_on =
		strays.count == 0 || count_kernels(check, SIDES, pair->commits, &strays, 1, again);

	if (goes_on && strays.count > 0) {
		pair->boots[OLD][1] = again[OLD];
		pair->boots[NEW][1] = again[NEW];
		judge_boots(check, pair, cost, 2);
	}
	words_free(&strays);
	return goes_on;
}

/* On the heap, or NULL. */
static char *test_slowed_by_a_commit(const struct patch_series *series)
{
	for (size_t i = 0; i < series->count; i++) {
		const struct comparison *const row = series->commits[i].cost.comparison;

		for (size_t j = 0; row != NULL && j < row->change_count; j++)
			if (row->changes[j].verdict == VERDICT_SLOWER &&
			    row->changes[j].echo_of == NULL &&
			    !text_equal(row->changes[j].test, INDEX_ROW))
				return test_without_mode(row->changes[j].test);
	}
	return NULL;
}

static struct words likeliest_among(const struct check *check, const struct cost *cost,
				    const struct words *ranked)
{
	char *const slowed =
		cost == &check->series.total ? test_slowed_by_a_commit(&check->series) : NULL;
	const size_t most = ranked->count > (size_t)2 * FIRST_TESTS ? FIRST_TESTS : ranked->count;
	struct words first = {0};

	if (slowed != NULL && words_have(ranked, slowed))
		words_add(&first, slowed);
	for (size_t i = 0; i < most && !words_have(&first, slowed); i++)
		words_add(&first, ranked->list[i]);
	free(slowed);
	return first;
}

/* Once it is slower, no other test can change the verdict. So it stops there, unless commits are to
 * be judged from these runs. */
static bool count_ranked(struct check *check, struct kernel_pair *pair, struct cost *cost,
			 struct words *ranked, bool may_stop)
{
	const struct run_set surveys = surveys_of(check);
	const bool counts_all =
		check->takes_all || !pair->has_digests || diff_moves_data(&cost->diff);
	/* A test may pay in its loop for what ran as it was set up, or at boot. */
	struct entries entries = entries_into(&surveys, &pair->differing);
	const bool is_wide = counts_all || (pair->moved_tests == NULL && entries.is_at_boot);
	struct words first = likeliest_among(check, cost, ranked);

	for (size_t i = 0; i < entries.tests.count; i++)
		words_take_once(ranked, text_copy(entries.tests.list[i]));

	bool goes_on = true;
	bool is_settled = false;

	if (first.count > 0 && (is_wide || first.count < ranked->count)) {
		goes_on = count_pair(check, pair, cost, &first, true);
		is_settled =
			goes_on && may_stop && !counts_all && cost_verdict(cost) == VERDICT_SLOWER;
		if (goes_on && !is_settled)
			check->first_answer = result_sentence(cost->comparison);
	}
	if (is_settled)
		cost->tests_left = ranked->count - first.count;
	else if (goes_on && (is_wide || ranked->count > 0))
		goes_on = count_pair(check, pair, cost, is_wide ? &WHOLE_SUITE : ranked, may_stop);
	pair->has_all_tests = is_wide && !is_settled;
	free(check->first_answer);
	check->first_answer = NULL;
	entries_free(&entries);
	words_free(&first);
	return goes_on;
}

void find_other_tests(struct check *check, struct cost *cost)
{
	const struct covered_list *const unrun = &cost_coverage(cost)->by_reach[REACH_NOT_RUN];
	struct words functions = {0};

	for (size_t i = 0;
	     i < unrun->count && check->tests.count > 0 && cost_verdict(cost) == VERDICT_UNTESTED;
	     i++)
		if (unrun->items[i].function != NULL)
			words_add(&functions, unrun->items[i].function);

	struct words reaching = tests_for(check, &functions);

	for (size_t i = 0; i < reaching.count; i++)
		if (cost->comparison == NULL ||
		    run_test(cost->comparison->sides[NEW].runs[0], reaching.list[i]) == NULL)
			words_add(&cost->other_tests, reaching.list[i]);
	words_free(&reaching);
	words_free(&functions);
}

void judge_uncounted(struct cost *cost, const struct kernel_pair *pair)
{
	cost->coverage = coverage_of((const struct run_set[SIDES]){{0}}, &pair->differing,
				     &cost->diff, NULL);
	cost->is_known = true;
}

bool judge_pair(struct check *check, struct kernel_pair *pair, struct cost *cost, bool may_stop)
{
	struct words ranked = {0};

	cost_free(cost);
	if (!build_pair(check, pair))
		return false;
	fit_guest(check, &pair->config);
	cost->diff = diff_between(check, pair->commits[OLD], pair->commits[NEW], &pair->config);
	if (check->tests.count == 0)
		ranked = tests_for_pair(check, pair, &cost->diff);

	const bool is_judged =
		check->series.commits[0].failure == NULL && !interrupted() &&
		(check->tests.count > 0 ? count_pair(check, pair, cost, &check->tests, may_stop)
					: count_ranked(check, pair, cost, &ranked, may_stop));

	if (!is_judged)
		cost_free(cost);
	else if (cost->comparison == NULL)
		judge_uncounted(cost, pair);
	words_free(&ranked);
	return is_judged;
}
