#include "judge/analyse/report.h"

#include "base/number.h"
#include "judge/analyse/readings.h"

#include <math.h>
#include <stdlib.h>

static int by_label(const void *left, const void *right)
{
	return test_order(((const struct result *)left)->test,
			  ((const struct result *)right)->test);
}

static struct summary shown_summary(const struct run *run, size_t test,
				    const struct section *section)
{
	struct summary summary = summarise(&section->series[test], section->copies);

	summary.rate = test_figure(&run->tests[test], section->copies, summary.rate);
	/* A count has no times. */
	if (is_count(&run->kind))
		summary.seconds = summary.user_ns = summary.system_ns = NAN;
	if (!run->kind.has_samples) {
		const double seconds = section->series[test].stated.seconds;

		summary.seconds = seconds > 0 ? seconds : NAN;
		summary.loop_ns = NAN;
	}
	return summary;
}

static double reach_of(struct variance variance)
{
	return exp(student_interval(0, variance, FAMILY_ALPHA).above);
}

static struct bounded figure_per_ghz(const struct test *test, double cycles, struct interval error)
{
	const double rate = (double)NS_PER_SECOND / cycles;

	return (struct bounded){test_figure(test, 1, rate),
				test_figure(test, 1, rate * exp(-error.below)),
				test_figure(test, 1, rate * exp(error.above))};
}

static void add_cycles(struct result *result, const struct run *run, const struct section *section)
{
	const struct cycles cycles = cycles_of(section, result->series);
	const struct stalls stalls = stalls_of(section, result->series, &cycles);
	const double count = cycles.multiplies * cycles_per_multiply(run);
	const double rate = (1 - stalls.share) * (double)NS_PER_SECOND /
			    (cycles.multiplies * cycles.multiply_ns);
	const double reach = reach_of(variance_sum(cycles.variance, stalls.variance));
	const double ends[] = {test_figure(result->test, section->copies, rate / reach),
			       test_figure(result->test, section->copies, rate * reach)};

	const double crowding = crowding_bias(run, section, result->series, &cycles);
	struct interval repeat = student_interval(
		0, variance_between_runs(METRIC_CYCLES, result->series, cycles.variance),
		FAMILY_ALPHA);

	repeat.above += crowding;
	result->lack = cycles.lack;
	result->cycles = (struct bounded){count, count / reach_of(cycles.variance) / exp(crowding),
					  count * reach_of(cycles.variance)};
	result->per_ghz = figure_per_ghz(
		result->test, cycles.multiplies * run_number(run, MULTIPLY_FACT), repeat);
	result->steady = (struct bounded){test_figure(result->test, section->copies, rate),
					  fmin(ends[0], ends[1]), fmax(ends[0], ends[1])};
	result->stall_share = stalls.share;
	result->quiet_share = quiet_share(section, result->series);
}

static double efficiency_of(const struct run *run, size_t test, const struct section *section)
{
	const struct section *const alone = run_section(run, 1);

	if (alone == NULL || section->series[test].metric == METRIC_P50)
		return NAN;
	return summarise(&section->series[test], section->copies).rate / (double)section->copies /
	       summarise(&alone->series[test], 1).rate;
}

static struct table analyse_section(const struct report *report, const struct section *section)
{
	const struct run *const run = report->run;
	struct result *const results = allocate(run->test_count, sizeof *results);

	for (size_t i = 0; i < run->test_count; i++)
		results[i] = (struct result){
			.test = &run->tests[i],
			.series = &section->series[i],
			.summary = shown_summary(run, i, section),

			.efficiency = efficiency_of(run, i, section),
			.reference = fitting_reference(report->baseline, &run->tests[i]),
			.group_score = NAN,
			.index = NAN,
		};
	for (size_t i = 0; i < run->test_count; i++)
		add_cycles(&results[i], run, section);
	qsort(results, run->test_count, sizeof *results, by_label);
	return (struct table){.section = section, .results = results};
}

struct report *report_of(const struct run *run, struct yardsticks yardsticks, struct error *error)
{
	struct report *const report = allocate(1, sizeof *report);

	report->run = run;
	report->baseline = yardsticks.baseline;
	/* A section that was cut before its first state has neither a time nor a sample. */
	for (size_t i = 0; i < run->section_count; i++)
		if (run->sections[i].has_state)
			*APPEND(report->tables, report->table_count) =
				analyse_section(report, &run->sections[i]);
	if (!report_add_totals(report, error) || !report_add_nearest(report, yardsticks, error)) {
		report_free(report);
		return NULL;
	}
	report_add_notes(report);
	return report;
}

void report_free(struct report *report)
{
	if (report == NULL)
		return;
	for (size_t i = 0; i < report->table_count; i++) {
		free(report->tables[i].results);
		notes_free(&report->tables[i].notes);
	}
	free(report->tables);
	notes_free(&report->notes);
	free(report);
}
