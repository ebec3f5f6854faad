/* What the plugin counted: in each slice, and in each function. */
#include "model/run/reader.h"

#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void reader_take_count(struct record *record, struct series *series, double costs[METRICS])
{
	double counts[COUNTS];

	read_counted_slice(record, series->metric, counts, costs);
	series->counted_loops += record_within(record, "loops", 1, MOST_COUNTED);
	series->counted += (uint64_t)costs[series->metric];
	for (enum metric metric = 0; metric < COUNTS; metric++)
		series->counts[metric] += counts[metric];
	if (record_find(record, "irqs_off") != NULL &&
	    record_whole(record, "irqs_off") > series->irqs_off) {
		series->irqs_off = record_whole(record, "irqs_off");
		free(series->irqs_off_in);
		series->irqs_off_in = text_copy(record_text(record, "irqs_off_in"));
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

void reader_take_shared(struct run_reader *reader, struct record *record)
{
	if (record_find(record, "at") != NULL)
		record_within(record, "at", 1, greatest(reader->run->code.place_count, 1) - 1);
	if (require_plugin(reader) &&
	    reader_require(reader, reader_open_shared(reader) < RUN_MAX_LINES,
			   "too many cache lines"))
		call_tree_take_shared(&reader->tree, record);
}

void reader_take_code(struct run_reader *reader, struct record *record)
{
	if (!require_plugin(reader))
		return;
	if (record_is(record, "sites"))
		code_take_sites(&reader->run->code, &reader->tree, record);
	else if (record_is(record, "entered"))
		code_take_entered(&reader->run->code, record);
	else
		(record_is(record, "place") ? code_take_place
					    : code_take_functions)(&reader->run->code, record);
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
	series->tree.code = &reader->run->code;
	series->tree.loops = series->counted_loops;
	series->tree.slices = series->slice_count;
	series->tree.metric = series->metric;
	series->tree.has_events = !isnan(series->counts[METRIC_INSTRUCTIONS]);
	memcpy(series->tree.counts, series->counts, sizeof series->counts);
	reader->tree = (struct call_tree){0};
	reader_drop_calls(reader);
}

void reader_drop_calls(struct run_reader *reader)
{
	call_tree_free(&reader->tree);
	free(reader->calls.positions);
	reader->calls = (struct call_reader){0};
}
