/* Harnesses scan these words too: see model/notes.def. */
#include "render/closing.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static const struct doubt {
	const char *cause;
	bool is_noise; /* which the cycles leave out, or allow for in their intervals */
} DOUBTS[NOTE_KINDS] = {
	[NOTE_FAILED] = {"a test failed", false},
	[NOTE_CPU_DISTURBED] = {"the CPU was disturbed", true},
	[NOTE_OTHERS_RAN] = {"other work was running", true},
	[NOTE_WIDE_SPREAD] = {"the samples differ widely", true},
	[NOTE_INCOMPLETE] = {"the run is incomplete", false},
	[NOTE_BOOT_SPLAT] = {"the kernel reported a fault", false},
	[NOTE_DEBUG_KERNEL] = {"it is a debug kernel", false},
	[NOTE_UNFORCED_CALLS] = {"some calls may not have entered the kernel", false},
	[NOTE_COARSE_CLOCK] = {"the clock is coarse", false},
};

bool is_doubt(enum note_kind kind)
{
	return DOUBTS[kind].cause != NULL;
}

static bool report_has_note(const struct report *report, enum note_kind kind)
{
	for (size_t i = 0; i < report->table_count; i++)
		if (notes_have_kind(&report->tables[i].notes, kind))
			return true;
	return notes_have_kind(&report->notes, kind);
}

/* Any other baseline's derived figures have a note above. */
static char *baseline_words(const struct report *report)
{
	char *words =
		text_format("where %s has %g", report->baseline->name, report->baseline->own_index);
	char *derived = NULL;

	for (size_t i = 0; i < report->notes.count; i++)
		if (report->notes.items[i].kind == NOTE_BASELINE_DERIVED)
			join_onto(&derived, " and ", report->notes.items[i].subject);
	if (derived != NULL && text_equal(report->baseline->name, DEFAULT_BASELINE))
		join_take(&words, " ", text_format("(its figure for %s is derived)", derived));
	free(derived);
	return words;
}

static char *unixbench_words(const struct report *report)
{
	char *words = NULL;
	char *shared = NULL;

	if (report_has_note(report, NOTE_PARTIAL_SCORE) ||
	    report_has_note(report, NOTE_NEARLY_FULL_SCORE))
		words = text_copy("It is not a full UnixBench score.");
	if (!text_equal(report->baseline->name, DEFAULT_BASELINE))
		return words;
	for (size_t i = 0; i < report->table_count; i++)
		if (table_is_of_index_suite(&report->tables[i]))
			join_take(&shared, " and ",
				  text_format("%.1f", report->tables[i].shared_totals.score));
	if (shared != NULL)
		join_take(&words, " ",
			  text_format("To compare with UnixBench, use %s, over the five tests that "
				      "both have.",
				      shared));
	else if (run_test(report->run, "copyout") == NULL)
		join_onto(&words, " ", "Use it to compare with UnixBench on the same tests.");
	free(shared);
	return words;
}

static char *score_words(const struct report *report)
{
	char *words = NULL;

	for (const struct table *table = report->tables;
	     table < report->tables + report->table_count; table++)
		if (table->totals.items > 0)
			join_take(&words, ", ",
				  text_format("%.1f with %" PRIu64 " %s", table->totals.score,
					      table->section->copies,
					      copies_word(table->section->copies)));
	if (words == NULL)
		return text_copy("none, since these results have no index.");

	char *const use = unixbench_words(report);

	join_take(&words, ", ", baseline_words(report));
	join_onto(&words, "", ".");
	if (use != NULL)
		join_take(&words, " ", use);
	return words;
}

static char *per_ghz_words(const struct report *report, const struct table *alone)
{
	if (alone == NULL || alone->totals.items == 0 || !report->run->kind.has_real_cpu ||
	    !report->run->kind.has_samples)
		return NULL;
	if (isnan(alone->score_per_ghz.figure))
		return text_copy("none, since the cycles of some tests are not known.");
	return text_format("%.1f (%.1f to %.1f), to compare kernels on one kind of CPU.",
			   alone->score_per_ghz.figure, alone->score_per_ghz.low,
			   alone->score_per_ghz.high);
}

static char *nearest_words(const struct nearest *nearest)
{
	if (nearest->peer == NULL)
		return NULL;

	char *words = text_format("%.0f%% of the score of %s", nearest->score_percent,
				  nearest->peer->name);

	if (!isnan(nearest->per_ghz_percent))
		join_take(&words, ", ",
			  text_format("and %.0f%% per GHz", nearest->per_ghz_percent));
	if (nearest->tests < nearest->peer->reference_count)
		join_take(&words, ", ", text_format("in %zu of its tests", nearest->tests));
	join_onto(&words, "", ".");
	return words;
}

static double widest_spread(const struct report *report)
{
	double widest = NAN;

	for (size_t i = 0; i < report->table_count; i++)
		for (size_t j = 0; j < report->run->test_count; j++)
			widest = fmax(widest, report->tables[i].results[j].summary.spread);
	return widest;
}

/* `reach` is that of the score per GHz in percent, or NAN where it is lacking or in doubt. */
static char *trust_words(const struct report *report, const char *doubts, double reach)
{
	const double widest = widest_spread(report);

	if (!isnan(reach)) {
		/* A sibling that never rests looks like a quiet CPU. */
		char *words = text_format(
			"the score per GHz is good to %.1f%%, if the CPU was ever quiet.", reach);

		join_take(&words, " ",
			  doubts != NULL ? text_format("The classic score is doubtful: %s.", doubts)
					 : text_format("Nothing was seen to disturb the classic "
						       "score; the widest spread is %.1f%%.",
						       widest));
		return words;
	}
	if (doubts != NULL)
		return text_format("low: %s.", doubts);
	if (isnan(widest))
		return text_copy("unknown, since one sample shows no spread.");
	return text_format("nothing was seen to disturb it. The widest spread is %.1f%%.", widest);
}

struct closing closing_of(const struct report *report)
{
	const struct table *const alone = report_table(report, 1);
	double reach = alone != NULL
			       ? 100 * (alone->score_per_ghz.high / alone->score_per_ghz.figure - 1)
			       : NAN;
	char *doubts = NULL;

	for (int kind = 0; kind < NOTE_KINDS; kind++) {
		if (DOUBTS[kind].cause == NULL || !report_has_note(report, (enum note_kind)kind))
			continue;
		join_onto(&doubts, "; ", DOUBTS[kind].cause);
		reach = DOUBTS[kind].is_noise ? reach : NAN;
	}

	const struct closing closing = {score_words(report),
					per_ghz_words(report, alone),
					nearest_words(&report->nearest),
					trust_words(report, doubts, reach),
					doubts != NULL,
					doubts != NULL && isnan(reach)};

	free(doubts);
	return closing;
}

void closing_free(struct closing *closing)
{
	free(closing->score);
	free(closing->per_ghz);
	free(closing->nearest);
	free(closing->trust);
}
