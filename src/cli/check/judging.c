/* Judges the whole range first, and then by themselves only the commits that may have moved a test.
 */
#include "cli/check/check.h"

#include "base/signals.h"
#include "base/text.h"
#include "judge/diff/reaching.h"

#include <math.h>
#include <stdlib.h>

static const struct words NO_CONFIG;

/* Against the last commit before it that works. */
static void judge_alone(struct check *check, size_t number, const struct words *moved_tests)
{
	struct commit *const commits = check->series.commits;

	for (size_t old = number; old-- > check->series.first_row - 1 &&
				  commits[number].failure == NULL &&
				  !commits[number].cost.is_known && !interrupted();) {
		struct kernel_pair pair = {.commits = {old, number}, .moved_tests = moved_tests};

		commits[number].against = &commits[old];
		if (commits[old].failure == NULL)
			judge_pair(check, &pair, &commits[number].cost, true);
		pair_free(check, &pair);
	}
}

/* One commit's gain may hide another's loss, and then some function that differs has moved. */
static bool hides_a_move(const struct change *change, const struct kernel_pair *pair)
{
	const struct call_tree *const old = counted_tree(pair->runs[OLD], change->test);
	const struct call_tree *const new = counted_tree(pair->runs[NEW], change->test);

	if (old == NULL || new == NULL || change_own_metric(change) != METRIC_INSTRUCTIONS)
		return false;

	struct explanation all = explain_trees(old, new);
	bool hides = false;

	for (size_t i = 0; i < all.function_count; i++)
		hides |= words_find_sorted(&pair->differing, all.functions[i].name) != SIZE_MAX &&
			 100 * fabs(difference_of(all.functions[i].inclusive)) >
				 change->margin_percent * all.totals[OLD];
	explanation_free(&all);
	return hides;
}

/* The tests whose commit must be found. */
static struct words moved_tests_of(const struct comparison *range, const struct kernel_pair *pair)
{
	struct words tests = {0};

	for (const struct change *change = range->changes;
	     change < range->changes + range->change_count; change++)
		if (!text_equal(change->test, INDEX_ROW) &&
		    (change_has_moved(change) || change_is_plain_loss(change) ||
		     hides_a_move(change, pair)))
			words_take_once(&tests, test_without_mode(change->test));
	return tests;
}

static bool is_among(const char *row, const struct words *tests)
{
	for (size_t i = 0; i < tests->count; i++)
		if (are_of_one_test(row, tests->list[i]))
			return true;
	return false;
}

/* What the range's counts say of one of its commits. */
struct share {
	struct wider_change wider;
	struct words tests;  /* that run its code; none if that may be any */
	struct words active; /* its functions that differ, and ran at any time */
	bool is_unclear;     /* whether its code ran */
	bool is_suspect;     /* of having moved a test */
};

static struct words active_functions(const struct kernel_pair *pair,
				     const struct coverage *coverage)
{
	const struct run_set runs = {(struct run *[]){pair->runs[OLD], pair->runs[NEW]},
				     .count = SIDES};
	struct words differing = {0};

	for (size_t i = 0; i < coverage->explained.count; i++)
		if (words_find_sorted(&pair->differing, coverage->explained.list[i]) != SIZE_MAX)
			words_add(&differing, coverage->explained.list[i]);

	struct entries active = entries_into(&runs, &differing);

	words_free(&active.tests);
	words_free(&differing);
	return active.functions;
}

/* An inlined line such as `return true` has no instruction, and yet decides what its caller runs.
 */
static bool may_be_folded(const struct kernel_pair *pair, const struct coverage *coverage)
{
	const struct covered_list *const unrun = &coverage->by_reach[REACH_NOT_RUN];

	for (size_t i = 0; i < unrun->count; i++)
		if (unrun->items[i].function != NULL &&
		    words_find_sorted(&pair->differing, unrun->items[i].function) == SIZE_MAX)
			return true;
	return false;
}

/* A commit whose code no test runs gets its cost here. */
static struct share share_of(const struct check *check, size_t number,
			     const struct kernel_pair *pair, const struct cost *range,
			     const struct words *moved)
{
	struct cost *const cost = &check->series.commits[number].cost;
	struct share share = {.is_unclear = !diff_shows(&range->diff, &cost->diff)};

	if (range->comparison == NULL) {
		if (!share.is_unclear)
			judge_uncounted(cost, pair);
		return share;
	}
	share.wider =
		(struct wider_change){diff_between(check, number, pair->commits[NEW], &NO_CONFIG),
				      &range->comparison->coverage.explained};

	struct coverage coverage = coverage_of_runs(pair->sides, &cost->diff, &share.wider);

	share.active = active_functions(pair, &coverage);
	share.is_unclear |=
		(share.active.count > 0 && coverage.tests.count == 0) ||
		!share.wider.later.is_known || pair->runs[NEW]->code.place_count == 0 ||
		comparison_is_flawed(range->comparison) ||
		(coverage.is_indirect && (coverage.tests.count == 0 || coverage.is_untested));
	share.is_suspect = moved->count > 0 && (coverage.is_indirect || share.active.count > 0 ||
						may_be_folded(pair, &coverage));
	for (size_t i = 0; i < moved->count; i++)
		share.is_suspect |= is_among(moved->list[i], &coverage.tests);
	for (size_t i = 0; i < coverage.tests.count && !coverage.is_indirect; i++)
		words_add(&share.tests, coverage.tests.list[i]);
	if (coverage.tests.count == 0 && !share.is_unclear && !share.is_suspect) {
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
	options.wider = &share->wider;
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
			is_stray &= !shares[i].is_suspect ||
				    (shares[i].tests.count > 0 &&
				     !is_among(change->test, &shares[i].tests));
		if (is_stray)
			return true;
	}
	return false;
}

/* Within one function, a gain and a loss cannot be told apart. */
static bool shares_a_function(const struct share *share, const struct share *shares, size_t count)
{
	for (const struct share *other = shares; other < shares + count; other++)
		for (size_t i = 0; other != share && i < share->active.count; i++)
			if (words_find_sorted(&other->active, share->active.list[i]) != SIZE_MAX)
				return true;
	return false;
}

static bool has_code(const struct commit *commit)
{
	return diff_changes_code(&commit->cost.diff);
}

/* The commits that it leaves open must be judged alone. */
static void share_out(struct check *check, const struct kernel_pair *pair, struct cost *range,
		      const struct words *moved)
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
		shares[i] = share_of(check, first + i, pair, range, moved);
	}
	for (size_t i = 0; i < count; i++) {
		shares[i].is_unclear |= shares_a_function(&shares[i], shares, count);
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
		diff_free(&shares[i].wider.later);
		words_free(&shares[i].tests);
		words_free(&shares[i].active);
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

	if (is_judged && old == 0 && cost->tests_left == 0) {
		check->surveys[NEW] = pair.runs[NEW];
		check->surveyed_commit = new;
	}

	const bool is_shared = is_judged && new > old + 1 && !check->takes_all;
	struct words moved = is_shared && cost->comparison != NULL
				     ? moved_tests_of(cost->comparison, &pair)
				     : (struct words){0};
	const bool knows_moves =
		is_shared && pair.has_all_tests && !comparison_is_flawed(cost->comparison);

	if (is_shared)
		share_out(check, &pair, cost, &moved);
	pair_free(check, &pair);
	for (size_t i = old + 1; is_judged && i <= new; i++)
		judge_alone(check, i, knows_moves ? &moved : NULL);
	words_free(&moved);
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
		judge_alone(check, last, NULL);
	if (!has_rows || series->commits[last].failure != NULL) {
		cost_free(&series->total);
	} else if (series->first_row > 1 || (edits_are_apart && has_code(&series->commits[last]))) {
		struct kernel_pair pair = {.commits = {0, last}};

		cost_free(&series->total);
		judge_pair(check, &pair, &series->total, true);
		pair_free(check, &pair);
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
	series->survey = check->surveys[OLD];
	series->ends[OLD] = series->commits;
	series->ends[NEW] = series->commits + last;
}
