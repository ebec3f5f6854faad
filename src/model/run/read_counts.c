/* What the plugin counted: in each slice, and in each function. */
#include "model/run/reader.h"

#include "base/number.h"

#include <stdlib.h>

#define MOST_COUNTED (UINT64_C(1) << 44)

/* The clock and the plugin start and stop a few instructions apart, and differ on faults. */
enum { CLOCK_OVER_SLIP = 100 };

void reader_take_count(struct run_reader *reader, struct record *record, struct series *series,
		       struct slice_totals *totals)
{
	const uint64_t loops = record_within(record, "loops", 1, MOST_COUNTED);
	const uint64_t count =
		record_within(record, "count", reader->run->kind.floor == 0, MOST_COUNTED);
	const uint64_t floored = count + reader->run->kind.floor * loops;

	totals->counted += floored;
	series->slices[series->slice_count - 1].rate =
		(double)loops * (double)NS_PER_SECOND / (double)greatest(floored, 1);
	series->counted_loops += loops;
	series->counted += count;
	if (!reader->run->kind.has_parts_apart)
		return;

	const uint64_t ns = record_whole(record, "ns");
	const uint64_t waiting_ns = ns - least(ns, record_whole(record, "executed"));

	totals->apart.atomics += (double)record_whole(record, "atomics");
	totals->apart.bytes += (double)record_whole(record, "bytes");
	totals->apart.waiting_ns += waiting_ns > ns / CLOCK_OVER_SLIP ? (double)waiting_ns : 0;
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

void reader_take_tree(struct run_reader *reader, struct record *record)
{
	struct series *const series = reader_series(reader, record);

	if (series == NULL || !require_plugin(reader) ||
	    !reader_require(reader,
			    series->tree.loops == 0 && series->counted_loops > 0 &&
				    call_tree_total(&reader->tree) == series->counted,
			    "these calls are not the sum of their test's slices"))
		return;
	series->tree = reader->tree;
	series->tree.loops = series->counted_loops;
	series->tree.slices = series->slice_count;
	reader->tree = (struct call_tree){0};
	reader_drop_calls(reader);
}

void reader_drop_calls(struct run_reader *reader)
{
	call_tree_free(&reader->tree);
	free(reader->calls.positions);
	reader->calls = (struct call_reader){0};
}
