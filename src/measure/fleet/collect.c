/* Turns what the hosts of a fleet print into a run file for each. */
#include "measure/fleet/fleet.h"

#include "base/files.h"
#include "base/io.h"
#include "base/signals.h"
#include "base/text.h"
#include "model/destination.h"
#include "model/record/record.h"
#include "model/run/run.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct host_stream {
	struct writer file;
	struct destination destination; /* from the first section on: a bare head is no run */
	uint64_t frames;
	bool ended;
	bool unwritable;
};

struct collector {
	const struct fleet *fleet;
	const struct fleet_plan *plan;
	struct error *error;
	struct host_stream *streams; /* one for each host */
};

static void flush_stream(struct host_stream *stream, struct host *host)
{
	if (host->file == NULL || writer_flush(&stream->file))
		return;
	host->failure = text_format("cannot write %s: %s", host->file, strerror(errno));
	stream->ended = stream->unwritable = true;
}

/* `cause` is NULL for a run that is complete. */
static void end_stream(struct host_stream *stream, struct host *host, const char *cause)
{
	if (stream->ended)
		return;
	stream->ended = true;
	run_write_end(&stream->file, cause);
	flush_stream(stream, host);
	if (host->failure == NULL)
		host->failure = text_copy(cause);
	if (host->file != NULL)
		close_once(&stream->destination.descriptor);
}

/* In place of its own `target`. The name tells hosts apart that all call themselves the same. */
static void write_origin(struct writer *file, const struct host *host,
			 const struct fleet_plan *plan)
{
	writer_simple(file, "target", "text", "fleet");
	writer_simple(file, "command", "text", plan->command_line);
	if (plan->baseline != NULL)
		baseline_write_records(plan->baseline, file);
	run_write_fact(file, "node", host->name);
}

static void take_record(const struct collector *collector, struct host_stream *stream,
			struct host *host, struct record *record)
{
	if (record_is(record, "section") && host->file == NULL) {
		stream->destination = destination_numbered(collector->fleet->folder, host->name,
							   collector->error);
		stream->file.descriptor = stream->destination.descriptor;
		host->file = text_copy(stream->destination.run_file);
	}
	if (record_is(record, "end"))
		end_stream(stream, host,
			   text_equal(record_find(record, "status"), "complete")
				   ? NULL
				   : record_text(record, "text"));
	else if (record_is(record, "target"))
		write_origin(&stream->file, host, collector->plan);
	else
		writer_copy(&stream->file, record);
	/* This one closes each of the host's plans. */
	if (record_is(record, "state"))
		flush_stream(stream, host);
}

static void take_line(void *context, struct host *host, const struct line *line)
{
	const struct collector *const collector = context;
	struct host_stream *const stream = &collector->streams[host - collector->fleet->hosts];
	struct frame frame;
	struct record record;
	const enum frame_finding finding = frame_find(line, &frame);

	/* A damaged line, such as the half that a cut leaves, shows only if another follows it. */
	if (finding != FRAME_GOOD || stream->ended)
		return;
	if (frame.number == ++stream->frames && record_parse(frame.record, &record) == NULL)
		take_record(collector, stream, host, &record);
	else
		end_stream(stream, host, "a line of its output was damaged or lost");
}

static void conclude_host(struct host_stream *stream, struct host *host)
{
	end_stream(stream, host,
		   interrupted()              ? "it was interrupted"
		   : host->last_words != NULL ? host->last_words
					      : "it stopped answering");
	writer_free(&stream->file);
	if (host->file == NULL)
		return;
	if (stream->unwritable)
		destination_drop_if_useless(&stream->destination);
	destination_free(&stream->destination);
	host->has_run = !stream->unwritable;
}

void fleet_measure(struct fleet *fleet, const struct fleet_plan *plan, struct error *error)
{
	struct collector collector = {fleet, plan, error,
				      allocate(fleet->count, sizeof(struct host_stream))};

	raise_descriptor_limit(); /* each host that is under way costs one */
	clush_run(fleet, plan, take_line, &collector, error);
	for (size_t i = 0; i < fleet->count; i++)
		conclude_host(&collector.streams[i], &fleet->hosts[i]);
	free(collector.streams);
}
