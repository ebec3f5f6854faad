/* Decides what to build and count: the whole range first, in the tests that run the changed code,
 * and then only the commits that may have moved a test. */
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

static const struct words WHOLE_SUITE = {(char *[]){"kernel", NULL}, 1};

static const struct words NO_CONFIG;

/* From one commit's kernel to a later one's. */
struct kernel_pair {
	size_t commits[SIDES];
	struct words config;    /* of the later one */
	struct words differing; /* the functions whose code does */
	bool has_digests;
	struct run *runs[SIDES]; /* NULL if no test runs the changed code */
	struct run_set sides[SIDES];
};

static void pair_free(struct kernel_pair *pair)
{
	/* The calls of a hundred commits would not fit in memory. */
	for (int side = OLD; side < SIDES; side++)
		if (pair->runs[side] != NULL)
			run_drop_calls(pair->runs[side]);
	words_free(&pair->config);
	words_free(&pair->differing);
}

static struct diff diff_between(const struct check *check, size_t old, size_t new,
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

/* Those that ran any of the functions on the start's kernel. No other can reach what is new, unless
 * data has changed. */
static struct words tests_for(struct check *check, struct words *functions)
{
	words_sort_unique(functions);
	if (functions->count > 0 && check->survey == NULL &&
	    !count_kernels(check, 1, (const size_t[]){0}, &WHOLE_SUITE, &check->survey))
		check->survey = NULL;
	return tests_reaching(&(struct run_set){&check->survey, .count = check->survey != NULL},
			      functions);
}

static bool count_pair(struct check *check, struct kernel_pair *pair, struct cost *cost,
		       const struct words *tests)
{
	struct error error = {0};

	if (!count_kernels(check, SIDES, pair->commits, tests, pair->runs))
		return false;
	for (int side = OLD; side < SIDES; side++)
		pair->sides[side] = (struct run_set){&pair->runs[side], .count = 1};
	cost_judge(cost, pair->sides, compare_options_of(check->job), &error);
	die_on(&error);
	return true;
}

/* A test that some commit has slowed is the likeliest to be slower in the total. */
static struct words likeliest_among(const struct check *check, const struct words *ranked)
{
	struct words first = {0};

	for (size_t i = 0; i < check->series.count; i++) {
		const struct comparison *const row = check->series.commits[i].cost.comparison;

		for (size_t j = 0; row != NULL && j < row->change_count && first.count == 0; j++)
			if (row->changes[j].verdict == VERDICT_SLOWER &&
			    row->changes[j].echo_of == NULL &&
			    !text_equal(row->changes[j].test, INDEX_ROW) &&
			    check->series.total.comparison == NULL)
				words_take(&first, test_without_mode(row->changes[j].test));
	}
	for (size_t i = 0; i < ranked->count && i < FIRST_TESTS && (first.count == i); i++)
		words_add(&first, ranked->list[i]);
	return first;
}

static void tell_first_answer(const struct check *check, const struct cost *cost)
{
	char *const sentence = result_sentence(cost->comparison);

	text_make_printable(sentence);
	if (!check->job->settings.quiet)
		fprintf(stderr, "So far: %s\n", sentence);
	free(sentence);
}

/* Once it is slower, no other test can change the verdict. So it stops there, unless commits are to
 * be judged from these runs. */
static bool count_ranked(struct check *check, struct kernel_pair *pair, struct cost *cost,
			 const struct words *ranked, bool may_stop)
{
	const bool is_wide = check->takes_all || !pair->has_digests || diff_moves_data(&cost->diff);
	struct words first = likeliest_among(check, ranked);
	bool goes_on = true;
	bool is_settled = false;

	if (first.count > 0 && (is_wide || ranked->count > (size_t)2 * FIRST_TESTS)) {
		goes_on = count_pair(check, pair, cost, &first);
		is_settled =
			goes_on && may_stop && !is_wide && cost_verdict(cost) == VERDICT_SLOWER;
		if (goes_on && !is_settled)
			tell_first_answer(check, cost);
	}
	if (is_settled)
		cost->tests_left = ranked->count - first.count;
	else if (goes_on && (is_wide || ranked->count > 0))
		goes_on = count_pair(check, pair, cost, is_wide ? &WHOLE_SUITE : ranked);
	words_free(&first);
	return goes_on;
}

static void find_other_tests(struct check *check, struct cost *cost)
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

static void judge_uncounted(struct cost *cost, const struct kernel_pair *pair)
{
	cost->coverage = coverage_of((const struct run_set[SIDES]){{0}}, &pair->differing,
				     &cost->diff, NULL);
	cost->is_known = true;
}

/* False if a kernel has failed, or after an interruption. */
static bool judge_pair(struct check *check, struct kernel_pair *pair, struct cost *cost,
		       bool may_stop)
{
	struct words functions = {0};
	struct words ranked = {0};

	cost_free(cost);
	if (!build_pair(check, pair))
		return false;
	fit_guest(check, &pair->config);
	cost->diff = diff_between(check, pair->commits[OLD], pair->commits[NEW], &pair->config);
	for (size_t i = 0; i < pair->differing.count; i++)
		words_add(&functions, pair->differing.list[i]);
	diff_name_functions(&cost->diff, &functions);
	if (check->tests.count == 0)
		ranked = tests_for(check, &functions);

	const bool is_judged =
		check->series.commits[0].failure == NULL && !interrupted() &&
		(check->tests.count > 0 ? count_pair(check, pair, cost, &check->tests)
					: count_ranked(check, pair, cost, &ranked, may_stop));

	if (!is_judged)
		cost_free(cost);
	else if (cost->comparison == NULL)
		judge_uncounted(cost, pair);
	words_free(&ranked);
	words_free(&functions);
	return is_judged;
}

/* Against the last commit before it that works. */
static void judge_alone(struct check *check, size_t number)
{
	struct commit *const commits = check->series.commits;

	for (size_t old = number; old-- > check->series.first_row - 1 &&
				  commits[number].failure == NULL &&
				  !commits[number].cost.is_known && !interrupted();) {
		struct kernel_pair pair = {.commits = {old, number}};

		commits[number].against = &commits[old];
		if (commits[old].failure == NULL)
			judge_pair(check, &pair, &commits[number].cost, true);
		pair_free(&pair);
	}
}

/* One commit's gain may hide another's loss. */
static bool needs_a_cause(const struct change *change)
{
	double growth = 0;

	for (size_t i = 0; i < change->explanation.function_count &&
			   change_own_metric(change) == METRIC_INSTRUCTIONS;
	     i++)
		if (difference_of(change->explanation.functions[i].own) > 0)
			growth += difference_of(change->explanation.functions[i].own);
	return !text_equal(change->test, INDEX_ROW) &&
	       (change_has_moved(change) || change_is_plain_loss(change) ||
		(change->verdict == VERDICT_SAME &&
		 100 * growth > change->margin_percent * change->explanation.totals[OLD]));
}

static bool is_among(const struct change *change, const struct words *tests)
{
	for (size_t i = 0; i < tests->count; i++)
		if (are_of_one_test(change->test, tests->list[i]))
			return true;
	return false;
}

/* What the range's counts say of one of its commits. */
struct share {
	struct diff later;
	struct words tests; /* that run its code; none if that may be any */
	bool is_unclear;    /* whether its code ran */
	bool is_suspect;    /* of having moved a test */
};

static struct share share_of(const struct check *check, size_t number,
			     const struct kernel_pair *pair, const struct comparison *range)
{
	struct cost *const cost = &check->series.commits[number].cost;
	struct share share = {.later = diff_between(check, number, pair->commits[NEW], &NO_CONFIG)};
	struct coverage coverage = coverage_of_runs(pair->sides, &cost->diff, &share.later);

	share.is_unclear =
		!share.later.is_known || !cost->diff.is_known ||
		pair->runs[NEW]->code.place_count == 0 || coverage.is_overwritten ||
		(coverage.is_indirect && (coverage.tests.count == 0 || coverage.is_untested)) ||
		comparison_is_flawed(range);
	for (size_t i = 0; i < range->change_count; i++)
		share.is_suspect |=
			needs_a_cause(&range->changes[i]) &&
			(coverage.is_indirect || is_among(&range->changes[i], &coverage.tests));
	for (size_t i = 0; i < coverage.tests.count && !coverage.is_indirect; i++)
		words_add(&share.tests, coverage.tests.list[i]);
	if (coverage.tests.count == 0 && !share.is_unclear) {
		cost->coverage = coverage;
		cost->is_known = true;
	} else {
		coverage_free(&coverage);
	}
	return share;
}

static void judge_by_range(struct check *check, struct cost *cost, const struct kernel_pair *pair,
			   struct diff *whole, const struct share *share)
{
	struct compare_options options = compare_options_of(check->job);
	char *const only = share->tests.count > 0 ? words_list(&share->tests, ",") : NULL;
	struct error error = {0};

	options.only = only;
	options.diff = whole;
	options.later = &share->later;
	cost->is_of_range = true;
	cost_judge(cost, pair->sides, options, &error);
	die_on(&error);
	free(only);
}

/* A loss in a test that runs none of the changed lines comes from the compiler's other choices, and
 * may be any commit's. */
static bool has_stray_loss(const struct comparison *range, const struct share *shares, size_t count)
{
	for (const struct change *change = range->changes;
	     change < range->changes + range->change_count; change++) {
		bool is_stray =
			change->verdict == VERDICT_SLOWER && !text_equal(change->test, INDEX_ROW);

		for (size_t i = 0; i < count; i++)
			is_stray &= !shares[i].is_suspect || (shares[i].tests.count > 0 &&
							      !is_among(change, &shares[i].tests));
		if (is_stray)
			return true;
	}
	return false;
}

static bool has_code(const struct commit *commit)
{
	return diff_changes_code(&commit->cost.diff);
}

/* `rows` are the pair's commits. Those that it leaves open must be judged alone. */
static void share_out(struct check *check, const struct kernel_pair *pair, struct cost *range)
{
	const size_t first = pair->commits[OLD] + 1;
	const size_t count = pair->commits[NEW] + 1 - first;
	struct commit *const rows = &check->series.commits[first];
	struct share *const shares = allocate(count, sizeof *shares);
	size_t suspects = 0;

	for (size_t i = 0; i < count; i++) {
		if (!has_code(&rows[i]))
			continue;
		diff_free(&rows[i].cost.diff);
		rows[i].cost.diff = diff_between(check, first + i - 1, first + i, &pair->config);
		if (range->comparison == NULL)
			judge_uncounted(&rows[i].cost, pair);
		else
			shares[i] = share_of(check, first + i, pair, range->comparison);
		suspects += shares[i].is_suspect || shares[i].is_unclear;
	}

	const bool is_any_suspect =
		range->comparison != NULL && has_stray_loss(range->comparison, shares, count);

	for (size_t i = 0; i < count; i++) {
		if (has_code(&rows[i]) && is_any_suspect)
			rows[i].cost.is_known = false;
		else if (has_code(&rows[i]) && !rows[i].cost.is_known && !shares[i].is_unclear &&
			 (!shares[i].is_suspect || suspects == 1))
			judge_by_range(check, &rows[i].cost, pair, &range->diff, &shares[i]);
		diff_free(&shares[i].later);
		words_free(&shares[i].tests);
	}
	free(shares);
}

/* Gives the cost of the pair from `old` to `new`, and its commits theirs. False if a kernel at
 * either end has failed. */
static bool judge_range(struct check *check, size_t old, size_t new, struct cost *cost)
{
	struct commit *const commits = check->series.commits;
	struct kernel_pair pair = {.commits = {old, new}};
	size_t with_code = 0;

	for (size_t i = old + 1; i <= new; i++)
		with_code += has_code(&commits[i]);
	if (with_code == 0) {
		cost->diff = diff_between(check, old, new, &NO_CONFIG);
		cost->is_known = true;
		return true;
	}

	/* A range of one commit is counted once, and the cache gives that commit the same. */
	const bool is_judged = judge_pair(check, &pair, cost, new == old + 1);

	if (is_judged && new > old + 1 && !check->takes_all)
		share_out(check, &pair, cost);
	pair_free(&pair);
	for (size_t i = old + 1; i <= new &&is_judged; i++)
		judge_alone(check, i);
	return is_judged;
}

/* Edits on top of commits that were checked before leave those commits' answers as they are. */
static bool are_edits_apart(const struct check *check)
{
	const struct patch_series *const series = &check->series;

	return series->count - series->first_row > 1 &&
	       text_equal(series->commits[series->count - 1].id, UNCOMMITTED) &&
	       kernel_is_built(check, series->count - 2);
}

void judge_series(struct check *check)
{
	struct patch_series *const series = &check->series;
	const size_t last = series->count - 1;
	const bool edits_are_apart = are_edits_apart(check);

	for (size_t i = series->first_row; i <= last; i++) {
		series->commits[i].against = &series->commits[i - 1];
		series->commits[i].cost.diff = diff_between(check, i - 1, i, &NO_CONFIG);
		series->commits[i].cost.is_known = !has_code(&series->commits[i]);
	}
	/* A slip in the edits must show before anything is counted. */
	if (edits_are_apart && has_code(&series->commits[last]))
		free(kernel_of(check, last));

	const bool has_rows =
		series->commits[last].failure == NULL &&
		judge_range(check, series->first_row - 1, last - edits_are_apart, &series->total);

	if (edits_are_apart && has_rows)
		judge_alone(check, last);
	if (!has_rows || series->commits[last].failure != NULL) {
		cost_free(&series->total);
	} else if (series->first_row > 1 || (edits_are_apart && has_code(&series->commits[last]))) {
		struct kernel_pair pair = {.commits = {0, last}};

		cost_free(&series->total);
		judge_pair(check, &pair, &series->total, true);
		pair_free(&pair);
	}
	for (series->done = 1;
	     series->done <= last &&
	     (series->done < series->first_row || series->commits[series->done].cost.is_known ||
	      series->commits[series->done].failure != NULL);
	     series->done++) {
		find_other_tests(check, &series->commits[series->done].cost);
		cost_shrink(&series->commits[series->done].cost);
	}
	diff_trim(&series->total.diff);
	series->ends[OLD] = series->commits;
	series->ends[NEW] = series->commits + last;
}
