/* The distributions of latency, as the share of events that took longer than each time. */
#include "render/html/page.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>

static void draw(struct chart *chart, const struct histogram *histogram, const char *style)
{
	uint64_t later = histogram->events;

	chart_path(chart, style);
	for (size_t i = 0; i < HISTOGRAM_BUCKETS && later > 0; later -= histogram->counts[i++])
		if (histogram->counts[i] > 0)
			chart_point(chart, (double)bucket_ns(i) / 1e3,
				    100 * (double)later / (double)histogram->events);
	chart_path_end(chart);
}

void print_latency_chart(const struct run_set *sides, size_t count, const char *test,
			 uint64_t copies, FILE *out)
{
	struct histogram *const sums = allocate(count, sizeof *sums);
	struct axis x = axis_empty(true);
	struct axis y = axis_empty(true);

	axis_hold(&y, 100);
	for (size_t side = 0; side < count; side++) {
		for (size_t i = 0; i < sides[side].count; i++) {
			const struct series *const series =
				measured_series(sides[side].runs[i], test, copies);

			if (series != NULL && series->latencies != NULL)
				histogram_merge(&sums[side], &series->latencies[ALL_SAMPLES]);
		}
		for (size_t i = 0; i < HISTOGRAM_BUCKETS; i++)
			if (sums[side].counts[i] > 0)
				axis_hold(&x, (double)bucket_ns(i) / 1e3);
		if (sums[side].events > 0)
			axis_hold(&y, 100 / (double)sums[side].events);
	}
	if (sums[0].events > 0) {
		struct chart chart = chart_begin(
			text_format("%s -c %" PRIu64
				    ": %% of events that took at least so many microseconds%s",
				    test, copies, count > 1 ? " (old solid, new dashed)" : ""),
			x, y, out);

		chart_ticks(&chart, "");
		for (size_t side = 0; side < count; side++)
			draw(&chart, &sums[side], side == 0 ? "line" : "dashed");
		chart_end(&chart);
	}
	free(sums);
}
