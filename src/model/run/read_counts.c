/* What the plugin counted: in each slice, and in each function. */
#include "model/run/reader.h"

#include "base/number.h"

#include <stdlib.h>
#include <string.h>

#define MOST_COUNTED (UINT64_C(1) << 44)

/* The clock and the plugin start and stop a few instructions apart, and differ on faults. */
enum { CLOCK_OVER_SLIP = 100 };

/* The plugin cannot see the guest idle, but the guest's clock runs on. */
static double waiting_in(struct record *slice)
{
	const uint64_t ns = record_whole(slice, "ns");
	const uint64_t waiting_ns = ns - least(ns, record_whole(slice, "executed"));

	return waiting_ns > ns / CLOCK_OVER_SLIP ? (double)waiting_ns : 0;
}

void reader_take_count(struct run_reader *reader, struct record *record, struct series *series,
		       double costs[METRICS])
{
	const uint64_t count = record_within(record, "count",
					     METRIC_TABLE[series->metric].floor == 0, MOST_COUNTED);

	series->counted_loops += record_within(record, "loops", 1, MOST_COUNTED);
	series->counted += count;
	costs[series->metric] = (double)count;
	if (!reader->run->kind.has_events)
		return;
	costs[METRIC_WAITING] = waiting_in(record);
	costs[METRIC_WEIGHTED] = (double)count;
	for (enum metric event = 0; event < EVENTS; event++) {
		if (METRIC_TABLE[event].has_functions)
			costs[event] = (double)record_whole(record, METRIC_TABLE[event].name);
		costs[METRIC_WEIGHTED] += METRIC_TABLE[event].price * costs[event];
		series->events[event] += costs[event];
	}
}

static bool require_plugin(const struct run_reader *reader)
{
	return reader_require(reader, reader->run->has_calls, "a record of the plugin without it");
}

void reader_take_call(struct run_reader *reader, struct record *record)
{
	if (require_plugin(reader))
		call_tree_take_call(&reader->tree, &reader->calls, record);
}

void reader_take_line(struct run_reader *reader, struct record *record)
{
	if (require_plugin(reader) &&
	    reader_require(reader, reader->tree.line_count < RUN_MAX_LINES, "too many cache lines"))
		call_tree_take_line(&reader->tree, record);
}

void reader_take_tree(struct run_reader *reader, struct record *record, struct series *series)
{
	(void)record;
	if (!require_plugin(reader) ||
	    !reader_require(reader,
			    series->tree.loops == 0 && series->counted_loops > 0 &&
				    call_tree_total(&reader->tree) == series->counted,
			    "these calls are not the sum of their test's slices"))
		return;
	series->tree = reader->tree;
	series->tree.loops = series->counted_loops;
	series->tree.slices = series->slice_count;
	series->tree.has_events = reader->run->kind.has_events;
	memcpy(series->tree.events, series->events, sizeof series->events);
	reader->tree = (struct call_tree){0};
	reader_drop_calls(reader);
}

void reader_drop_calls(struct run_reader *reader)
{
	call_tree_free(&reader->tree);
	free(reader->calls.positions);
	reader->calls = (struct call_reader){0};
}
