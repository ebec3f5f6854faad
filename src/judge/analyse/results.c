/* Questions about a report that is made, or is being made. */
#include "judge/analyse/report.h"

#include "base/text.h"

#include <strings.h>

bool result_is_measured(const struct result *result)
{
	return result->summary.samples > 0;
}

bool result_is_indexed(const struct result *result)
{
	return result_is_measured(result) && result->reference != NULL;
}

size_t result_samples(const struct run *run, const struct result *result)
{
	return run->kind.has_samples ? result->summary.samples : 0;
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

bool table_is_whole(const struct table *table)
{
	return table->section->whole || (table->unixbench_totals.items == UNIXBENCH_TEST_COUNT &&
					 table->totals.items == UNIXBENCH_TEST_COUNT);
}

bool table_is_of_index_suite(const struct table *table)
{
	return table->suite_totals.items == INDEX_TEST_COUNT &&
	       table->totals.items == INDEX_TEST_COUNT;
}

bool is_other_version(const struct reference *reference, const struct test *test)
{
	return reference->version != 0 && test->version != 0 && reference->version != test->version;
}

const struct reference *fitting_reference(const struct baseline *baseline, const struct test *test)
{
	const struct reference *const reference = baseline_find(baseline, test->name);

	if (unit_is_count(test->unit) || test->in_threads)
		return NULL;
	if (reference == NULL || test->unit == NULL)
		return reference;
	if (is_other_version(reference, test))
		return NULL;
	return reference->unit == NULL || strcasecmp(reference->unit, test->unit) == 0 ? reference
										       : NULL;
}

const struct table *report_table(const struct report *report, uint64_t copies)
{
	for (size_t i = 0; i < report->table_count; i++)
		if (report->tables[i].section->copies == copies)
			return &report->tables[i];
	return NULL;
}

const struct table *report_table_after(const struct report *report, uint64_t copies)
{
	const struct table *next = NULL;

	for (size_t i = 0; i < report->table_count; i++)
		if (report->tables[i].section->copies > copies &&
		    (next == NULL || report->tables[i].section->copies < next->section->copies))
			next = &report->tables[i];
	return next;
}

const struct result *report_result(const struct report *report, uint64_t copies, const char *test)
{
	const struct table *const table = report_table(report, copies);

	for (size_t i = 0; table != NULL && i < report->run->test_count; i++)
		if (text_equal(table->results[i].test->name, test))
			return &table->results[i];
	return NULL;
}
