#include "render/html/page.h"

#include "base/number.h"
#include "model/derivations.h"
#include "stats/order.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* For a slice that has only the probe after it, which is rougher than those inside one. */
static const double SLOW_PROBE = 1.1;

static bool has_chart(const struct result *result)
{
	return result_is_measured(result) && !result->test->derived &&
	       test_point_bytes(result->test) == 0;
}

/* The probe's time in the quietest twentieth of the slices; 0 if there were no probes. */
static double quiet_probe_ns(const struct run *run, const struct section *section)
{
	double *times = NULL;
	size_t count = 0;

	for (size_t i = 0; i < run->test_count; i++)
		for (size_t j = 0; j < section->series[i].slice_count; j++)
			if (section->series[i].slices[j].wide_ns > 0)
				*APPEND(times, count) = section->series[i].slices[j].wide_ns;

	const double quiet_ns = count > 0 ? nth_smallest(times, count, count / 20) : 0;

	free(times);
	return quiet_ns;
}

static bool is_disturbed(const struct section *section, const struct slice *slice, double quiet_ns)
{
	if (slice->contention > 0 && section->quiet_contention > 0)
		return !is_quiet(slice->contention, section->quiet_contention);
	return slice->wide_ns > SLOW_PROBE * quiet_ns;
}

static double seconds_into(const struct section *section, const struct slice *slice)
{
	return (double)(slice->at_ns - least(slice->at_ns, section->first.at_ns)) /
	       (double)NS_PER_SECOND;
}

static void print_slices(const struct result *result, const struct section *section,
			 double quiet_ns, FILE *out)
{
	const struct series *const series = result->series;
	const size_t stride = series->slice_count / CHART_MOST_MARKS + 1;
	struct axis x = {0, 0, false};
	struct axis y = {0, 0, false};
	size_t disturbed = 0;

	for (const struct slice *slice = series->slices;
	     slice < series->slices + series->slice_count; slice++) {
		axis_hold(&x, seconds_into(section, slice));
		axis_hold(&y, slice->speed > 0
				      ? test_figure(result->test, section->copies, slice->speed)
				      : 0);
		disturbed += is_disturbed(section, slice, quiet_ns);
	}

	struct chart chart =
		chart_begin(text_format("%s, %s: %zu of %zu disturbed%s", result->test->name,
					result->test->unit, disturbed, series->slice_count,
					stride > 1 ? " (thinned)" : ""),
			    x, y, out);

	chart_ticks(&chart, " s");
	for (int crosses = 1; crosses >= 0; crosses--) {
		chart_path(&chart, crosses ? "crosses" : "dots");
		for (size_t i = 0; i < series->slice_count; i += stride) {
			const struct slice *const slice = &series->slices[i];
			const double figure =
				test_figure(result->test, section->copies, slice->speed);

			if (isfinite(figure) && is_disturbed(section, slice, quiet_ns) == crosses)
				(crosses ? chart_cross
					 : chart_dot)(&chart, seconds_into(section, slice), figure);
		}
		chart_path_end(&chart);
	}
	chart_end(&chart);
}

void print_slice_charts(const struct run *run, const struct table *table, FILE *out)
{
	const double quiet_ns = quiet_probe_ns(run, table->section);
	size_t charts = 0;

	for (size_t i = 0; i < run->test_count; i++) {
		if (table->results[i].series->latencies == NULL)
			continue;
		fputs("<div class=\"charts\">\n", out);
		print_latency_chart(
			&(struct run_set){(struct run *[]){(struct run *)run}, .count = 1}, 1,
			table->results[i].test->name, table->section->copies, out);
		fputs("</div>\n", out);
	}
	for (size_t i = 0; i < run->test_count; i++) {
		if (!has_chart(&table->results[i]) || table->results[i].series->slice_count == 0)
			continue;
		if (charts++ == 0)
			fputs("<h3>Slices over time</h3>\n<p class=\"dim\"><span "
			      "class=\"dot\">&#9679;</span> a slice; <span "
			      "class=\"cross\">&#215;</span> "
			      "one in which the probes saw a disturbed CPU.</p>\n<div "
			      "class=\"charts\">\n",
			      out);
		print_slices(&table->results[i], table->section, quiet_ns, out);
	}
	if (charts > 0)
		fputs("</div>\n", out);
}

static bool is_on_curve(const struct result *result)
{
	return result_is_measured(result) && is_of_program(result->test->name, CURVE_PROGRAM) &&
	       test_point_bytes(result->test) > 0;
}

void print_curve_chart(const struct run *run, const struct table *table, FILE *out)
{
	const struct result *const end = table->results + run->test_count;
	struct axis x = axis_empty(true);
	struct axis y = axis_empty(true);
	size_t points = 0;

	for (const struct result *result = table->results; result < end; result++) {
		if (is_on_curve(result)) {
			axis_hold(&x, test_point_bytes(result->test));
			axis_hold(&y, result->summary.rate);
		}
	}
	if (!(x.low < x.high) || is_count(&run->kind))
		return;
	fputs("<h3>Memory latency</h3>\n<div class=\"charts\">\n", out);

	struct chart chart =
		chart_begin(text_copy("ns for one load, against the size in bytes"), x, y, out);

	for (int dots = 0; dots <= 1; dots++) {
		chart_path(&chart, dots ? "dots" : "line");
		for (const struct result *result = table->results; result < end; result++) {
			if (is_on_curve(result) && dots)
				chart_dot(&chart, test_point_bytes(result->test),
					  result->summary.rate);
			else if (is_on_curve(result))
				chart_point(&chart, test_point_bytes(result->test),
					    result->summary.rate);
		}
		chart_path_end(&chart);
	}
	for (const struct result *result = table->results; result < end; result++)
		if (is_on_curve(result) && points++ % 3 == 0)
			chart_tick(&chart, test_point_bytes(result->test),
				   text_copy(point_in(result->test->name)));
	chart_end(&chart);
	fputs("</div>\n", out);
}

/* How many single copies' work the copies do together. */
static double speed_up(const struct table *table, size_t test)
{
	return table->results[test].efficiency * (double)table->section->copies;
}

static void print_scaling(const struct report *report, size_t test, FILE *out)
{
	struct axis x = {1, 1, false};
	struct axis y = {0, 1, false};

	for (size_t i = 0; i < report->table_count; i++) {
		axis_hold(&x, (double)report->tables[i].section->copies);
		axis_hold(&y, fmax(speed_up(&report->tables[i], test),
				   (double)report->tables[i].section->copies));
	}

	struct chart chart =
		chart_begin(text_copy(report->tables[0].results[test].test->name), x, y, out);

	chart_path(&chart, "guide");
	chart_point(&chart, 1, 1);
	chart_point(&chart, x.high, x.high);
	chart_path_end(&chart);
	chart_path(&chart, "line");
	for (const struct table *table = report_table_after(report, 0); table != NULL;
	     table = report_table_after(report, table->section->copies))
		if (!isnan(speed_up(table, test)))
			chart_point(&chart, (double)table->section->copies, speed_up(table, test));
	chart_path_end(&chart);
	for (size_t i = 0; i < report->table_count; i++) {
		const uint64_t copies = report->tables[i].section->copies;

		if (copies == 1 || 12 * (double)copies > x.high)
			chart_tick(&chart, (double)copies, text_format("%" PRIu64, copies));
		if (isnan(speed_up(&report->tables[i], test)))
			continue;
		chart_path(&chart, "dots");
		chart_dot(&chart, (double)copies, speed_up(&report->tables[i], test));
		chart_path_end(&chart);
	}
	chart_end(&chart);
}

void print_scaling_charts(const struct report *report, FILE *out)
{
	const struct table *const alone = report_table(report, 1);

	if (alone == NULL || report->table_count < 2)
		return;
	fputs("<h2>Scaling with copies</h2>\n<p class=\"dim\">The work of all copies, as a "
	      "multiple of that of one alone. "
	      "The dashed line is perfect scaling.</p>\n<div class=\"charts\">\n",
	      out);
	for (size_t i = 0; i < report->run->test_count; i++)
		if (has_chart(&alone->results[i]))
			print_scaling(report, i, out);
	fputs("</div>\n", out);
}
