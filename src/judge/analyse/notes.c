#include "judge/analyse/notes.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

static const double COARSE_CLOCK_NS = 1e5;
static const double MOSTLY_QUIET = 0.8;

typedef bool result_filter(const struct result *result);

enum { MOST_NAMED = 9 };

/* "pipe, spawn", "12 tests", or NULL. */
static char *names_where(const struct report *report, const struct table *table,
			 result_filter *wanted)
{
	char *names = NULL;
	size_t count = 0;

	for (size_t i = 0; i < report->run->test_count; i++) {
		if (wanted(&table->results[i])) {
			join_onto(&names, ", ", table->results[i].test->name);
			count++;
		}
	}
	if (count <= MOST_NAMED)
		return names;
	free(names);
	return text_format("%zu tests", count);
}

static bool is_lacking(const struct result *result)
{
	return result->reference != NULL && !result_is_measured(result);
}

static bool is_stretched(const struct result *result)
{
	return result_is_measured(result) && result->series->stretched;
}

static bool is_unprobed(const struct result *result)
{
	return result_is_measured(result) && result->steady.lack == STEADY_UNPROBED;
}

static bool is_too_short(const struct result *result)
{
	return result->steady.lack == STEADY_TOO_SHORT;
}

static bool is_too_disturbed(const struct result *result)
{
	return result->steady.lack == STEADY_TOO_DISTURBED;
}

static void note_on_steady_rates(const struct report *report, struct table *table)
{
	const struct {
		result_filter *applies;
		const char *reason;
	} lacks[] = {
		{is_unprobed, table->section->copies > 1 ? "our own copies may move the probes"
							 : "probes do not see all of the work"},
		{is_too_short, "the run is too short"},
		{is_too_disturbed, "the CPU was hardly ever quiet"},
	};

	for (size_t i = 0; i < COUNT_OF(lacks); i++) {
		char *const names = names_where(report, table, lacks[i].applies);

		if (names != NULL)
			note(&table->notes,
			     text_format("No steady rate for %s: %s.", names, lacks[i].reason));
		free(names);
	}
}

static void note_on_disturbance(const struct report *report, struct table *table)
{
	const double others = others_share(report->run, table->section);
	struct moments quiet = {0};

	for (size_t i = 0; i < report->run->test_count; i++)
		if (!isnan(table->results[i].steady.quiet_share))
			moments_add(&quiet, table->results[i].steady.quiet_share);
	if (quiet.count > 0 && quiet.mean < MOSTLY_QUIET)
		note(&table->notes, text_format("The CPU was disturbed in %.0f%% of the probed "
						"slices, by a sibling thread or a "
						"change of frequency. A dedicated core at a fixed "
						"frequency avoids that; the "
						"command 'ab' compares in spite of it.",
						100 * (1 - quiet.mean)));
	if (others > 2 * OTHERS_TOLERANCE && report->run->pairing.id == 0)
		note(&table->notes, text_format("Other processes or guests took %.0f%% of the "
						"machine's CPU time. Stop them, "
						"or compare with the command 'ab'.",
						100 * others));
}

static void note_on_result(struct table *table, const struct result *result)
{
	const char *const name = result->test->name;
	const struct series *const series = result->series;

	if (series->failure != NULL)
		note(&table->notes, text_format("FAILED: %s: %s", name, series->failure));
	else if (series->skipped != NULL && series->skipped[0] != '\0')
		note(&table->notes, text_format("Skipped %s: %s.", name, series->skipped));
	else if (series->source != NULL)
		note(&table->notes,
		     text_format("%s is read off the curve at %s.", name, series->source));
	else if (!isnan(result->group_score))
		note(&table->notes,
		     text_format("The %s tests are not in the totals. Their own score is %.1f.",
				 result->test->group, result->group_score));
	else if (!isnan(together_share(series)))
		note(&table->notes, text_format("The two processes of %s shared a CPU at the end "
						"of %.0f%% of its slices.",
						name, 100 * together_share(series)));
}

static void note_on_table(const struct report *report, struct table *table)
{
	char *const lacking = names_where(report, table, is_lacking);
	char *const stretched = names_where(report, table, is_stretched);

	for (size_t i = 0; i < report->run->test_count; i++)
		note_on_result(table, &table->results[i]);
	if (lacking != NULL)
		note(&table->notes,
		     text_format(
			     "The index lacks %s, so its totals do not compare with a whole run's.",
			     lacking));
	if (table->section->suspensions > 0)
		note(&table->notes,
		     text_copy("The run was suspended and resumed. A slice that this "
			       "interrupted was measured again."));
	if (stretched != NULL)
		note(&table->notes,
		     text_format("Samples were stretched to give every copy enough loops: %s.",
				 stretched));
	if (table->suite_totals.items == INDEX_TEST_COUNT && table->totals.items > INDEX_TEST_COUNT)
		note(&table->notes,
		     text_format("Over the six tests of the suite index, the score is %.1f.",
				 table->suite_totals.score));
	if (table->shared_totals.items == SHARED_TEST_COUNT &&
	    table->totals.items > SHARED_TEST_COUNT &&
	    (report->run->origin == NULL || report->run->origin->is_ours))
		note(&table->notes,
		     text_format("Over the five tests that UnixBench also has, the score is %.1f.",
				 table->shared_totals.score));
	free(lacking);
	free(stretched);
}

static void note_on_misspelling(struct report *report, const char *test)
{
	for (size_t i = 0; i < report->baseline->reference_count; i++) {
		const char *const listed = report->baseline->references[i].test;

		if (text_distance(listed, test) == 1 && run_test(report->run, listed) == NULL)
			note(&report->notes,
			     text_format("The baseline has '%s' but no %s. Is it misspelt?", listed,
					 test));
	}
}

static void note_on_reference(struct report *report, const struct result *result)
{
	const struct baseline *const baseline = report->baseline;
	const struct reference *const listed = baseline_find(baseline, result->test->name);

	if (listed == NULL && report->run->origin == NULL)
		note_on_misspelling(report, result->test->name);
	if (listed == NULL)
		return;
	if (result->reference == NULL)
		note(&report->notes,
		     text_format("%s is not indexed: the baseline has it in another %s.",
				 result->test->name,
				 listed->version != 0 && result->test->version != 0 &&
						 listed->version != result->test->version
					 ? "workload version"
					 : "unit"));
	else if (listed->derivation != NULL)
		note(&report->notes,
		     text_format("The baseline for %s was never measured: it is derived %s.",
				 result->test->name, listed->derivation));
}

static bool has_no_reference(const struct result *result)
{
	return result->reference == NULL && result->series->skipped == NULL;
}

/* Most suites have no index, and the baseline is beside the point for them. */
static bool concerns_baseline(const struct report *report)
{
	for (size_t i = 0; i < report->run->test_count; i++)
		if (report->run->tests[i].in_index_suite ||
		    baseline_find(report->baseline, report->run->tests[i].name) != NULL)
			return true;
	return false;
}

static void note_on_baseline(struct report *report, const struct table *table)
{
	const struct baseline *const baseline = report->baseline;
	const bool described = baseline->machine != NULL;
	char *const unindexed = names_where(report, table, has_no_reference);

	note(&report->notes,
	     text_format("The baseline is %s%s%s%s, whose own index is %g.", baseline->name,
			 described ? " (" : "", described ? baseline->machine : "",
			 described ? ")" : "", baseline->own_index));
	for (size_t i = 0; i < report->run->test_count; i++)
		note_on_reference(report, &table->results[i]);
	if (unindexed != NULL)
		note(&report->notes, text_format("Listed but not indexed: %s.", unindexed));
	if (report->run->origin == NULL || report->run->origin->is_ours)
		note(&report->notes,
		     text_copy("Do not hold this score against a full UnixBench score, which adds "
			       "compiler, "
			       "file and shell tests and is often about twice as high."));
	free(unindexed);
}

static void note_on_machine(struct report *report)
{
	const char *const unforced = run_fact(report->run, "unforced_calls");
	const double resolution_ns = run_number(report->run, "clock_resolution_ns");

	if (unforced != NULL && !text_equal(unforced, "none"))
		note(&report->notes,
		     text_format(
			     "These calls could not be forced into the kernel, so libc may have "
			     "answered them in syscall and copyout: %s.",
			     unforced));
	if (resolution_ns > COARSE_CLOCK_NS)
		note(&report->notes,
		     text_format("The clock moves in steps of %g ms, which blurs short "
				 "slices. Raise --slice.",
				 resolution_ns / 1e6));
}

static void note_on_timing(struct report *report)
{
	char *const waiting = waiting_in_counts(report->run);

	if (waiting != NULL)
		note(&report->notes, waiting);
	if (timing_caveat(report->run->timing) != NULL)
		note(&report->notes, text_copy(timing_caveat(report->run->timing)));
}

static void note_on_origin(struct report *report)
{
	const struct origin *const origin = report->run->origin;

	note(&report->notes, text_format("Imported from a report of %s, at %s. It has no samples; "
					 "every index and total is worked out anew.",
					 origin_tool(origin), origin->place));
	for (size_t i = 0; i < origin->warnings.count; i++)
		note(&report->notes, text_format("Warning: %s.", origin->warnings.texts[i]));
}

const char *timing_caveat(enum timing timing)
{
	static const char *const CAVEATS[TIMINGS] = {
		[TIMING_EMULATED] =
			"These times are the emulator's, not a real CPU's: QEMU ran without KVM. "
			"What is slow there may be cheap in hardware, and the reverse.",
		[TIMING_COUNTED] =
			"These are instructions for one loop, counted by QEMU; fewer is better. "
			"Counts do not see caches, contention or the price of one instruction.",
	};

	return CAVEATS[timing];
}

void notes_add(struct report *report)
{
	if (report->run->incomplete != NULL)
		note(&report->notes,
		     text_format("This run is incomplete: %s. Only finished samples count.",
				 report->run->incomplete));
	if (report->run->origin != NULL)
		note_on_origin(report);
	note_on_timing(report);
	for (size_t i = 0; i < report->table_count; i++) {
		note_on_table(report, &report->tables[i]);
		if (report->run->timing != TIMING_NATIVE || report->run->origin != NULL)
			continue;
		note_on_steady_rates(report, &report->tables[i]);
		note_on_disturbance(report, &report->tables[i]);
	}
	if (report->table_count > 0 && report->run->timing != TIMING_COUNTED &&
	    concerns_baseline(report))
		note_on_baseline(report, &report->tables[0]);
	note_on_machine(report);
}
