#include "analyse/report.h"

#include "base/text.h"
#include "run/format.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool result_is_measured(const struct result *result)
{
	return result->summary.samples > 0;
}

bool result_is_indexed(const struct result *result)
{
	return result_is_measured(result) && result->reference != NULL;
}

bool result_is_shared_with_unixbench(const struct result *result)
{
	static const char *const SHARED[SHARED_TEST_COUNT] = {"syscall", "pipe", "context1",
							      "spawn", "execl"};

	for (size_t i = 0; i < SHARED_TEST_COUNT; i++)
		if (text_equal(result->test->name, SHARED[i]))
			return true;
	return false;
}

const struct reference *fitting_reference(const struct baseline *baseline, const struct test *test)
{
	const struct reference *const reference = baseline_find(baseline, test->name);

	if (text_equal(test->unit, RUN_COUNTED_UNIT))
		return NULL;
	if (reference == NULL || test->version == 0)
		return reference;
	if (reference->version != 0 && reference->version != test->version)
		return NULL;
	return reference->unit == NULL || strcasecmp(reference->unit, test->unit) == 0 ? reference
										       : NULL;
}

static int by_label(const void *left, const void *right)
{
	return test_order(((const struct result *)left)->test,
			  ((const struct result *)right)->test);
}

/* A count has no times. */
static struct summary shown_summary(const struct run *run, const struct series *series,
				    uint64_t copies)
{
	const struct summary summary = summarise(series, copies);

	if (run->timing != TIMING_COUNTED)
		return summary;
	return (struct summary){summary.samples, run_figure(run, summary.rate), NAN, NAN, NAN, NAN,
				summary.spread};
}

static struct table analyse_section(const struct report *report, const struct section *section)
{
	const struct run *const run = report->run;
	struct result *const results = allocate(run->test_count, sizeof *results);

	for (size_t i = 0; i < run->test_count; i++)
		results[i] = (struct result){
			.test = &run->tests[i],
			.series = &section->series[i],
			.summary = shown_summary(run, &section->series[i], section->copies),
			.steady = steady_of(&section->series[i]),
			.reference = fitting_reference(report->baseline, &run->tests[i]),
			.index = NAN,
		};
	qsort(results, run->test_count, sizeof *results, by_label);
	return (struct table){.section = section, .results = results};
}

struct report *report_analyse(const struct run *run, const struct baseline *baseline)
{
	struct report *const report = allocate(1, sizeof *report);

	report->run = run;
	report->baseline = baseline;
	/* A section that was cut before its first state has neither a time nor a sample. */
	for (size_t i = 0; i < run->section_count; i++)
		if (run->sections[i].has_state)
			*APPEND(report->tables, report->table_count) =
				analyse_section(report, &run->sections[i]);
	return report;
}

void report_free(struct report *report)
{
	for (size_t i = 0; i < report->table_count; i++) {
		free(report->tables[i].results);
		free_texts(report->tables[i].notes.texts, report->tables[i].notes.count);
	}
	free(report->tables);
	free_texts(report->notes.texts, report->notes.count);
	free(report);
}
