#include "judge/analyse/report.h"

#include "base/text.h"

#include <math.h>

static const double COARSE_CLOCK_NS = 1e5;
static const double WIDE_SPREAD_PERCENT = 20;
static const double MOSTLY_QUIET = 0.8;

typedef bool result_filter(const struct result *result);

/* Lists the tests that the filter picks, and says nothing if there are none. */
static void note_tests(struct notes *notes, enum note_kind kind, const struct report *report,
		       const struct table *table, result_filter *wanted)
{
	struct note listing = {.kind = kind};

	for (size_t i = 0; i < report->run->test_count; i++)
		if (wanted(&table->results[i]))
			note_list_test(&listing, table->results[i].test->name, 0);
	if (listing.test_count > 0)
		note(notes, listing);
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
	return result_is_measured(result) && result->lack == CYCLES_UNPROBED &&
	       result->series->latencies == NULL;
}

static bool is_too_short(const struct result *result)
{
	return result->lack == CYCLES_TOO_SHORT;
}

static bool is_too_disturbed(const struct result *result)
{
	return result->lack == CYCLES_TOO_DISTURBED;
}

static bool takes_no_threads(const struct result *result)
{
	return text_equal(result->series->skipped, SKIPPED_FOR_THREADS);
}

static void note_on_cycles(struct report *report, struct table *table)
{
	const double step_ns = run_number(report->run, CLOCK_STEP_FACT);

	if (step_ns > 0) {
		note(&report->notes,
		     (struct note){NOTE_NO_CYCLES_CLOCK, .figures = {step_ns / 1e3}});
		return;
	}
	note_tests(&table->notes,
		   table->section->copies > 1 ? NOTE_NO_CYCLES_COPIES : NOTE_NO_CYCLES_UNPROBED,
		   report, table, is_unprobed);
	note_tests(&table->notes, NOTE_NO_CYCLES_SHORT, report, table, is_too_short);
	note_tests(&table->notes, NOTE_NO_CYCLES_DISTURBED, report, table, is_too_disturbed);
	for (size_t i = 0; i < report->run->test_count; i++) {
		if (table->results[i].lack != CYCLES_KNOWN)
			continue;
		if (run_fact(report->run, CORE_KIND_FACT) != NULL)
			note(&table->notes,
			     (struct note){NOTE_CORE_KIND,
					   .detail = run_fact(report->run, CORE_KIND_FACT)});
		if (!text_equal(cycles_unit(report->run), "cycles"))
			note(&table->notes, (struct note){.kind = NOTE_MULTIPLIES});
	}
}

static void note_on_disturbance(const struct report *report, struct table *table)
{
	const double others = others_share(report->run, table->section);
	struct moments quiet = {0};

	for (size_t i = 0; i < report->run->test_count; i++)
		if (!isnan(table->results[i].quiet_share))
			moments_add(&quiet, table->results[i].quiet_share);
	if (quiet.count > 0 && quiet.mean < MOSTLY_QUIET)
		note(&table->notes,
		     (struct note){NOTE_CPU_DISTURBED, .figures = {100 * (1 - quiet.mean)}});
	if (others > 2 * OTHERS_TOLERANCE && report->run->pair.id == 0)
		note(&table->notes, (struct note){NOTE_OTHERS_RAN, .figures = {100 * others}});
}

static void note_on_spread(const struct report *report, struct table *table)
{
	struct note wide = {.kind = NOTE_WIDE_SPREAD};

	for (size_t i = 0; i < report->run->test_count; i++)
		if (table->results[i].summary.spread > WIDE_SPREAD_PERCENT)
			note_list_test(&wide, table->results[i].test->name,
				       table->results[i].summary.spread);
	if (wide.test_count > 0)
		note(&table->notes, wide);
}

static void note_on_result(struct table *table, const struct result *result)
{
	const char *const name = result->test->name;
	const struct series *const series = result->series;

	if (series->failure != NULL)
		note(&table->notes,
		     (struct note){NOTE_FAILED, .subject = name, .detail = series->failure});
	else if (series->skipped != NULL && series->skipped[0] != '\0' && !takes_no_threads(result))
		note(&table->notes,
		     (struct note){NOTE_SKIPPED, .subject = name, .detail = series->skipped});
	else if (series->source != NULL)
		note(&table->notes,
		     (struct note){NOTE_READ_OFF_CURVE, .subject = name, .detail = series->source});
	else if (!isnan(result->group_score))
		note(&table->notes, (struct note){NOTE_OWN_SCORE, .subject = result->test->group,
						  .figures = {result->group_score}});
	else if (!isnan(percentile_ns(series, METRIC_P99)))
		note(&table->notes,
		     (struct note){NOTE_TAIL, .subject = name,
				   .figures = {percentile_ns(series, METRIC_P99) / 1e3,
					       longest_ns(series) / 1e3}});
	else if (result_is_measured(result) && series->latencies != NULL)
		note(&table->notes,
		     (struct note){NOTE_NO_TAIL, .subject = name, .copies = table->section->copies,
				   .figures = {FEWEST_EVENTS_FOR_P99}});
	else if (!isnan(together_share(series)))
		note(&table->notes, (struct note){NOTE_SHARED_CPU, .subject = name,
						  .figures = {100 * together_share(series)}});
}

static void note_on_table(const struct report *report, struct table *table)
{

	for (size_t i = 0; i < report->run->test_count; i++)
		note_on_result(table, &table->results[i]);
	note_tests(&table->notes, NOTE_NO_THREADS, report, table, takes_no_threads);
	note_tests(&table->notes, NOTE_INDEX_LACKS, report, table, is_lacking);
	if (table->section->suspensions > 0)
		note(&table->notes, (struct note){.kind = NOTE_SUSPENDED});
	note_tests(&table->notes, NOTE_STRETCHED, report, table, is_stretched);
	if (table->suite_totals.items == INDEX_TEST_COUNT && table->totals.items > INDEX_TEST_COUNT)
		note(&table->notes,
		     (struct note){NOTE_SUITE_SCORE, .figures = {table->suite_totals.score}});
	if (table->unixbench_totals.items == UNIXBENCH_TEST_COUNT && !table_is_whole(table))
		note(&table->notes, (struct note){NOTE_UNIXBENCH_SCORE,
						  .figures = {table->unixbench_totals.score}});
	if (table_is_of_index_suite(table) && run_is_ours(report->run))
		note(&table->notes,
		     (struct note){NOTE_SHARED_SCORE, .figures = {table->shared_totals.score}});
}

static void note_on_misspelling(struct report *report, const char *test)
{
	for (size_t i = 0; i < report->baseline->reference_count; i++) {
		const char *const listed = report->baseline->references[i].test;

		if (text_distance(listed, test) == 1 && run_test(report->run, listed) == NULL)
			note(&report->notes,
			     (struct note){NOTE_MISSPELT, .subject = test, .detail = listed});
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
		     (struct note){is_other_version(listed, result->test) ? NOTE_BASELINE_VERSION
									  : NOTE_BASELINE_UNIT,
				   .subject = result->test->name});
	else if (listed->derivation != NULL)
		note(&report->notes,
		     (struct note){NOTE_BASELINE_DERIVED, .subject = result->test->name,
				   .detail = listed->derivation});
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

	note(&report->notes,
	     (struct note){baseline->machine != NULL ? NOTE_DESCRIBED_BASELINE : NOTE_BASELINE,
			   .subject = baseline->name, .detail = baseline->machine,
			   .figures = {baseline->own_index}});
	for (size_t i = 0; i < report->run->test_count; i++)
		note_on_reference(report, &table->results[i]);
	note_tests(&report->notes, NOTE_UNINDEXED, report, table, has_no_reference);
	if (run_is_ours(report->run) && !table_is_whole(table))
		note(&report->notes, (struct note){.kind = run_test(report->run, "shell1") != NULL
								   ? NOTE_NEARLY_FULL_SCORE
								   : NOTE_PARTIAL_SCORE});
}

static void note_on_machine(struct report *report)
{
	const char *const unforced = run_fact(report->run, "unforced_calls");
	const double resolution_ns =
		run_number(report->run, run_fact(report->run, CLOCK_STEP_FACT) != NULL
						? CLOCK_STEP_FACT
						: "clock_resolution_ns");

	if (unforced != NULL && !text_equal(unforced, "none"))
		note(&report->notes, (struct note){NOTE_UNFORCED_CALLS, .detail = unforced});
	if (text_equal(run_fact(report->run, LOCALE_FACT), "C") && !is_count(&report->run->kind))
		note(&report->notes, (struct note){.kind = NOTE_C_LOCALE});
	if (resolution_ns > COARSE_CLOCK_NS)
		note(&report->notes,
		     (struct note){NOTE_COARSE_CLOCK, .figures = {resolution_ns / 1e6}});
}

static void note_on_kernel(struct report *report)
{
	const struct run *const run = report->run;
	const char *const debug = run_fact_or(run, DEBUG_FACT, NO_DEBUG);

	/* What a machine that has been up for long had logged says little of this run. */
	for (size_t i = 0; i < run->early_splats.count &&
			   (run_is_of_guest(run) || run_fact(run, SETTLED_FACT) != NULL);
	     i++)
		note(&report->notes,
		     (struct note){NOTE_BOOT_SPLAT, .detail = run->early_splats.list[i]});
	if (!text_equal(debug, NO_DEBUG))
		note(&report->notes, (struct note){NOTE_DEBUG_KERNEL, .detail = debug});
}

static void note_on_timing(struct report *report)
{
	note_waiting_in_counts(&report->notes, report->run);
	note_on_counting(&report->notes, report->run);
	for (const char *const *fact =
		     (const char *const[]){FILE_SYSTEM_FACT, TMP_SYSTEM_FACT, NULL};
	     *fact != NULL; fact++) {
		const struct note files = listing_of_files(report->run, *fact);

		if (files.test_count > 0)
			note(&report->notes, files);
	}
	if (irqs_off_in(report->run, NULL).figures[0] > 0)
		note(&report->notes, irqs_off_in(report->run, NULL));
	if (report->run->kind.caveat != NULL)
		note(&report->notes,
		     (struct note){NOTE_KIND_CAVEAT, .detail = report->run->kind.caveat});
}

static void note_on_origin(struct report *report)
{
	const struct origin *const origin = report->run->origin;

	note(&report->notes,
	     (struct note){NOTE_IMPORTED, .subject = origin_tool(origin), .detail = origin->place});
	for (size_t i = 0; i < origin->warnings.count; i++)
		note(&report->notes,
		     (struct note){NOTE_IMPORT_WARNING, .cause = &origin->warnings.items[i]});
}

void report_add_notes(struct report *report)
{
	if (report->run->incomplete != NULL)
		note(&report->notes,
		     (struct note){NOTE_INCOMPLETE, .detail = report->run->incomplete});
	if (report->run->origin != NULL)
		note_on_origin(report);
	note_on_kernel(report);
	note_on_timing(report);
	for (size_t i = 0; i < report->table_count; i++) {
		note_on_table(report, &report->tables[i]);
		if (!report->run->kind.has_real_cpu || !report->run->kind.has_samples)
			continue;
		note_on_cycles(report, &report->tables[i]);
		note_on_disturbance(report, &report->tables[i]);
		note_on_spread(report, &report->tables[i]);
	}
	if (report->run->kind.in_threads)
		note(&report->notes, (struct note){.kind = NOTE_THREADS});
	else if (report->table_count > 0 && !is_count(&report->run->kind) &&
		 concerns_baseline(report))
		note_on_baseline(report, &report->tables[0]);
	note_on_machine(report);
}
