/* The last lines of a run's report. Harnesses scan them too: see model/notes.def. */
#include "render/text/text.h"

#include "base/text.h"
#include "render/grid.h"
#include "render/words.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

const char *const DISTRUST_CAUSES[NOTE_KINDS] = {
	[NOTE_FAILED] = "a test failed",
	[NOTE_CPU_DISTURBED] = "the CPU was disturbed",
	[NOTE_OTHERS_RAN] = "other work was running",
	[NOTE_WIDE_SPREAD] = "the samples differ widely",
	[NOTE_INCOMPLETE] = "the run is incomplete",
	[NOTE_BOOT_SPLAT] = "the kernel reported a fault",
	[NOTE_DEBUG_KERNEL] = "it is a debug kernel",
	[NOTE_UNFORCED_CALLS] = "some calls may not have entered the kernel",
	[NOTE_COARSE_CLOCK] = "the clock is coarse",
};

static bool report_has_note(const struct report *report, enum note_kind kind)
{
	for (size_t i = 0; i < report->table_count; i++)
		if (notes_have_kind(&report->tables[i].notes, kind))
			return true;
	return notes_have_kind(&report->notes, kind);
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
	join_take(&words, "",
		  text_format(", where %s has %g%s.", report->baseline->name,
			      report->baseline->own_index,
			      text_equal(report->baseline->name, DEFAULT_BASELINE) &&
					      report_has_note(report, NOTE_BASELINE_DERIVED)
				      ? " (its figure for copyout is derived)"
				      : ""));
	if (report_has_note(report, NOTE_PARTIAL_SCORE) ||
	    report_has_note(report, NOTE_NEARLY_FULL_SCORE))
		join_onto(&words, " ", "It is not a full UnixBench score.");
	return words;
}

static void print_trust(const struct report *report, const struct output *output)
{
	double widest = NAN;
	char *doubts = NULL;

	for (int kind = 0; kind < NOTE_KINDS; kind++)
		if (DISTRUST_CAUSES[kind] != NULL && report_has_note(report, (enum note_kind)kind))
			join_onto(&doubts, "; ", DISTRUST_CAUSES[kind]);
	if (doubts != NULL) {
		join_onto(&doubts, "", ". See the warnings above.");
		print_warning("Trust: low: ", doubts, output);
		free(doubts);
		return;
	}
	for (size_t i = 0; i < report->table_count; i++)
		for (size_t j = 0; j < report->run->test_count; j++)
			widest = fmax(widest, report->tables[i].results[j].summary.spread);
	print_and_free(
		"Trust: ",
		isnan(widest)
			? text_copy("unknown, since one sample shows no spread.")
			: text_format(
				  "nothing was seen to disturb it. The widest spread is %.1f%%.",
				  widest),
		output->file);
}

/* No blank line comes before them, since autotest counts the paragraphs. */
void print_closing(const struct report *report, const struct output *output)
{
	print_and_free("Score: ", score_words(report), output->file);
	print_trust(report, output);
}

void print_warning(const char *prefix, const char *text, const struct output *output)
{
	if (output->has_colour)
		fputs(WARNING_COLOUR, output->file);
	print_wrapped(prefix, text, TEXT_COLUMNS, output->file);
	if (output->has_colour)
		fputs(USUAL_COLOUR, output->file);
}
