#include "render/series.h"

#include "base/text.h"
#include "render/coverage.h"
#include "render/finding.h"
#include "render/where.h"
#include "render/words.h"

#include <inttypes.h>
#include <stdlib.h>

enum { ID_LETTERS = 12, MOST_MOVED = 4 };

static char *finding_of(const struct change *change, size_t functions)
{
	char *const figure = change_words(change);
	char *const where = leading_line(change) != NULL
				    ? source_words(&change->explanation, leading_line(change), true)
				    : leading_functions(&change->explanation, functions);
	char *const copies = change->copies > 1 && !unit_is_count(change->unit)
				     ? text_format(" at -c %" PRIu64, change->copies)
				     : text_copy("");
	char *const finding = text_format("%s%s %s%s%s", change->test, copies, figure,
					  where != NULL ? ": " : "", where != NULL ? where : "");

	free(copies);
	free(figure);
	free(where);
	return finding;
}

static void add_moved(struct words *findings, const struct comparison *comparison, size_t functions,
		      enum detail detail)
{
	struct glance glance = glance_at(comparison, 0, DETAIL_USUAL);
	size_t moved = 0;

	glance_put_losses_first(&glance);
	for (size_t i = 0; i < glance.count; i++) {
		if (!change_has_moved(glance.rows[i]) ||
		    (moved++ >= MOST_MOVED && detail != DETAIL_FULL))
			continue;

		char *const shared =
			glance.rows[i]->echo_of == NULL ? leading_shared(glance.rows[i]) : NULL;

		words_take(findings, finding_of(glance.rows[i], functions));
		if (shared != NULL)
			words_take_once(findings, shared);
	}
	if (moved > MOST_MOVED && detail != DETAIL_FULL)
		words_take(findings,
			   text_format("(%zu more tests; -v shows all)", moved - MOST_MOVED));
	glance_free(&glance);
}

static void add_findings(struct words *findings, const struct cost *cost, size_t functions,
			 enum detail detail)
{
	const struct comparison *const comparison = cost->comparison;
	/* What grew in the range may be another commit's. */
	struct words growths =
		cost->is_of_range ? (struct words){0} : growth_sentences(comparison, detail);
	char *open = NULL;

	add_moved(findings, comparison, functions, detail);
	for (size_t i = 0; i < growths.count; i++)
		words_take(findings, text_format("within the margin: %s", growths.list[i]));
	for (size_t i = 0; i < comparison->change_count; i++)
		if (comparison->changes[i].verdict == VERDICT_INCONCLUSIVE)
			join_onto(&open, ", ", comparison->changes[i].test);
	if (open != NULL && !comparison_is_spoiled(comparison) &&
	    cost_verdict(cost) != VERDICT_UNTESTED)
		words_take(findings, text_format("inconclusive: %s", open));
	if (cost->tests_left > 0)
		words_take(findings,
			   text_format("(%zu further tests run this code; --all counts them)",
				       cost->tests_left));
	if (comparison->option_count > 0)
		words_take(findings, options_sentence(comparison, detail));
	if (comparison_is_spoiled(comparison))
		words_take(findings, warnings_text(comparison));
	else if (comparison_is_flawed(comparison))
		words_add(findings, "not every test could be compared");
	free(open);
	words_free(&growths);
}

static char *advice_on(const struct patch_series *series, const struct cost *cost)
{
	const struct covered_list *const unrun = &cost_coverage(cost)->by_reach[REACH_NOT_RUN];
	const char *function = NULL;

	if (unrun->count == 0)
		return text_copy(series->is_check
					 ? "To measure it, give --config FILE with a configuration "
					   "that builds it."
					 : "To measure it, use a configuration that builds it.");
	if (cost->other_tests.count > 0) {
		char *advice = text_copy("To measure it, name a test that reaches that function:");

		for (size_t i = 0; i < cost->other_tests.count && i < MOST_MOVED; i++)
			join_onto(&advice, " ", cost->other_tests.list[i]);
		return advice;
	}
	for (size_t i = 0; i < unrun->count && function == NULL; i++)
		function = unrun->items[i].function;
	return text_format(
		"To measure it, %scopy %s, make its loop reach %s, and name your copy as a test.",
		series->has_suite_kernel ? "" : "try the suite kernel; or ", series->starter,
		function != NULL ? source_name(function) : "that code");
}

static void describe_cost(struct series_row *row, const struct patch_series *series,
			  size_t functions, enum detail detail)
{
	const struct cost *const cost = row->cost;
	const struct coverage *const coverage = cost_coverage(cost);
	char *const sentence = !diff_changes_code(&cost->diff)
				       ? text_copy("no change to the code")
				       : coverage_sentence(coverage, detail);

	row->verdict = verdict_name(cost_verdict(cost));
	if (cost->comparison != NULL)
		add_findings(&row->findings, cost, functions, detail);
	row->is_plain = row->findings.count == 0 &&
			(!diff_changes_code(&cost->diff) ||
			 coverage->by_reach[REACH_NOT_RUN].count +
					 coverage->by_reach[REACH_NOT_BUILT].count ==
				 0);
	if (sentence != NULL)
		words_take(&row->findings, sentence);
	else if (coverage->is_known)
		words_add(&row->findings, "no change to the code that is built");
	if (cost_verdict(cost) == VERDICT_UNTESTED)
		row->advice = advice_on(series, cost);
}

static struct series_row row_of(const struct patch_series *series, const struct commit *commit,
				enum detail detail)
{
	struct series_row row = {text_format("%.*s", ID_LETTERS, commit->id),
				 text_copy(commit->subject), "unknown", .cost = &commit->cost};

	if (commit->failure != NULL) {
		row.verdict = "failed";
		words_add(&row.findings, commit->failure);
	} else if (!commit->cost.is_known) {
		words_add(&row.findings, "no commit before it could be counted");
	} else {
		describe_cost(&row, series, 1, detail);
		if (commit->against != commit - 1) {
			row.is_plain = false;
			words_take(
				&row.findings,
				text_format(
					"against %.*s, and so with the commits that failed between",
					ID_LETTERS, commit->against->id));
		}
	}
	return row;
}

static struct series_row total_of(const struct patch_series *series, enum detail detail)
{
	enum { FUNCTIONS = 3 };
	struct series_row row = {text_copy("total"), .verdict = "unknown", .cost = &series->total};

	if (!series->total.is_known) {
		row.subject = text_copy("Fewer than two commits could be counted.");
		return row;
	}
	row.subject = text_format("%.*s..%.*s", ID_LETTERS, series->ends[OLD]->id, ID_LETTERS,
				  series->ends[NEW]->id);
	describe_cost(&row, series, FUNCTIONS, detail);
	/* The commits have it. */
	free(row.advice);
	row.advice = NULL;
	return row;
}

static bool is_about_counting(const struct note *note)
{
	return note->kind == NOTE_KIND_CAVEAT || note->kind == NOTE_NO_SYMBOLS ||
	       note->kind == NOTE_WEIGHTED || note->kind == NOTE_BOTH_SKIPPED;
}

/* Those of a comparison that hold for the series, and not its advice. */
static void add_remarks(struct words *remarks, const struct comparison *comparison)
{
	struct notes kept = {0};

	for (size_t i = 0; i < comparison->warnings.count && !comparison_is_spoiled(comparison);
	     i++) {
		if (comparison->warnings.items[i].kind == NOTE_SAME_BUILD)
			continue;
		*APPEND(kept.items, kept.count) = comparison->warnings.items[i];
		/* Each commit is the old side once, and the new side once. */
		if (kept.items[kept.count - 1].kind == NOTE_DEBUG_KERNEL)
			kept.items[kept.count - 1].side = NULL;
	}
	for (size_t i = 0; i < comparison->notes.count; i++)
		if (is_about_counting(&comparison->notes.items[i]))
			*APPEND(kept.items, kept.count) = comparison->notes.items[i];

	const struct words sentences = notes_words(&kept);

	for (size_t i = 0; i < sentences.count; i++)
		words_take_once(remarks, sentences.list[i]);
	free(sentences.list);
	free(kept.items);
}

static void add_skipped(struct words *remarks, const struct run *run)
{
	const struct section *const section = run->sections;

	for (size_t i = 0; i < run->test_count && run->section_count > 0; i++) {
		const char *const cause = section->series[i].failure != NULL
						  ? section->series[i].failure
						  : section->series[i].skipped;

		if (cause != NULL && cause[0] != '\0' && run->tests[i].mode == run->kind.modes[0])
			words_take_once(remarks,
					note_words(&(struct note){
						NOTE_BOTH_SKIPPED, .subject = run->tests[i].name,
						.detail = cause, .copies = section->copies}));
	}
}

/* What was measured, where that is not simply the range as it is now. */
static void add_provenance(struct words *remarks, const struct patch_series *series)
{
	size_t reused = 0;

	for (size_t i = 0; i < series->done; i++)
		reused += series->commits[i].is_reused;
	if (series->is_check && reused == series->count)
		words_add(remarks,
			  "Nothing has changed since an earlier check, so its result is reused.");
	else if (reused > 0 && !series->is_check)
		words_take(
			remarks,
			text_format(
				"The results of %zu of the %zu kernels are reused from an earlier "
				"run with the same build command, configuration and tests.",
				reused, series->count));
	if (series_has_one_image(series))
		words_add(remarks, "Every commit gave the same image, byte for byte, so nothing "
				   "was compared. Does the build work in its current folder?");
	if (series->total.comparison != NULL && !series->total.comparison->coverage.is_known &&
	    diff_changes_code(&series->total.diff))
		words_add(remarks, "Whether the tests ran the changed code is not known. That "
				   "takes a count, with the kernel's symbols or line tables.");
	if (series->edited_files > 0)
		words_take(remarks,
			   text_format("Uncommitted edits to %zu file%s are not measured.",
				       series->edited_files, series->edited_files == 1 ? "" : "s"));
	if (series->first_row > 1)
		words_take(
			remarks,
			text_format("The first commit is held against its parent, %.*s, and the "
				    "total against the start of the range, %.*s.%s",
				    ID_LETTERS, series->commits[1].id, ID_LETTERS,
				    series->commits[0].id,
				    series->is_start_ahead
					    ? " That start has commits which the series lacks, so "
					      "the total also shows what those did, in reverse."
					    : ""));
}

struct series_rows series_rows_of(const struct patch_series *series, enum detail detail)
{
	struct series_rows rows = {
		is_count(series->kind)
			? text_format("%s, in %s for one loop (fewer is better)", series->range,
				      kind_has_one_mode(series->kind) ? kind_unit(series->kind)
								      : "counts")
			: text_format("%s, timed after a reboot into each commit", series->range),
		.count = 0};

	if (series->done < series->count)
		words_take(&rows.remarks, text_format("%zu commits are not counted yet. The same "
						      "command goes on from here.",
						      series->count - series->done));
	if (series->commits[0].failure != NULL)
		words_take(&rows.remarks,
			   text_format("The range starts from %.*s, which failed: %s", ID_LETTERS,
				       series->commits[0].id, series->commits[0].failure));
	add_provenance(&rows.remarks, series);
	if (series->survey != NULL)
		add_skipped(&rows.remarks, series->survey);
	for (size_t i = series->first_row; i < series->done; i++) {
		*APPEND(rows.rows, rows.count) = row_of(series, &series->commits[i], detail);
		if (series->commits[i].cost.comparison != NULL)
			add_remarks(&rows.remarks, series->commits[i].cost.comparison);
	}
	*APPEND(rows.rows, rows.count) = total_of(series, detail);
	return rows;
}

void series_rows_free(struct series_rows *rows)
{
	for (size_t i = 0; i < rows->count; i++) {
		free(rows->rows[i].id);
		free(rows->rows[i].subject);
		free(rows->rows[i].advice);
		words_free(&rows->rows[i].findings);
	}
	free(rows->rows);
	free(rows->title);
	words_free(&rows->remarks);
}
