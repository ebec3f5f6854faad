#include "cli/gathering.h"

#include "base/interruption.h"
#include "base/io.h"
#include "base/limits.h"
#include "base/text.h"
#include "cli/destination.h"
#include "model/record/frame.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct intake {
	struct writer file;
	struct destination destination; /* from the first section on: a bare head is no run */
	uint64_t frames;
	bool ended;
	bool unwritable;
};

struct gathering {
	const struct fleet *fleet;
	const struct job *job;
	struct intake *intakes; /* one for each host */
};

static void flush_intake(struct intake *intake, struct host *host)
{
	if (host->file == NULL || writer_flush(&intake->file))
		return;
	host->failure = text_format("cannot write %s: %s", host->file, strerror(errno));
	intake->ended = intake->unwritable = true;
}

/* `cause` is NULL for a run that is complete. */
static void end_intake(struct intake *intake, struct host *host, const char *cause)
{
	if (intake->ended)
		return;
	intake->ended = true;
	run_write_end(&intake->file, cause);
	flush_intake(intake, host);
	if (host->failure == NULL)
		host->failure = text_copy(cause);
	if (host->file != NULL)
		close_once(&intake->destination.descriptor);
}

/* In place of its own `target`. The name tells hosts apart that all call themselves the same. */
static void write_origin(struct writer *file, const struct host *host, const struct job *job)
{
	writer_simple(file, "target", "text", "fleet");
	writer_simple(file, "command", "text", job->command_line);
	if (job->options->baseline != NULL)
		baseline_write_records(job->baseline, file);
	run_write_fact(file, "node", host->name);
}

static void take_record(const struct gathering *gathering, struct intake *intake, struct host *host,
			struct record *record)
{
	if (record_is(record, "section") && host->file == NULL) {
		intake->destination = destination_numbered(gathering->fleet->folder, host->name);
		intake->file.descriptor = intake->destination.descriptor;
		host->file = text_copy(intake->destination.run_file);
	}
	if (record_is(record, "end"))
		end_intake(intake, host,
			   text_equal(record_find(record, "status"), "complete")
				   ? NULL
				   : record_text(record, "text"));
	else if (record_is(record, "target"))
		write_origin(&intake->file, host, gathering->job);
	else
		writer_copy(&intake->file, record);
	/* This one closes each of the host's plans. */
	if (record_is(record, "state"))
		flush_intake(intake, host);
}

static void take_line(void *context, struct host *host, const struct line *line)
{
	const struct gathering *const gathering = context;
	struct intake *const intake = &gathering->intakes[host - gathering->fleet->hosts];
	struct frame frame;
	struct record record;
	const enum frame_finding finding = frame_find(line, &frame);

	/* A damaged line, such as the half that a cut leaves, shows only if another follows it. */
	if (finding != FRAME_GOOD || intake->ended)
		return;
	if (frame.number == ++intake->frames && record_parse(frame.record, &record) == NULL)
		take_record(gathering, intake, host, &record);
	else
		end_intake(intake, host, "a line of its output was damaged or lost");
}

static char *first_failure(const struct run *run)
{
	for (size_t i = 0; i < run->section_count; i++)
		for (size_t j = 0; j < run->test_count; j++)
			if (run->sections[i].series[j].failure != NULL)
				return text_format("%s: %s", run->tests[j].name,
						   run->sections[i].series[j].failure);
	return NULL;
}

static void conclude_host(struct intake *intake, struct host *host, const struct job *job)
{
	end_intake(intake, host,
		   interrupted()              ? "it was interrupted"
		   : host->last_words != NULL ? host->last_words
					      : "it stopped answering");
	writer_free(&intake->file);
	if (host->file == NULL)
		return;
	destination_free(&intake->destination);
	if (intake->unwritable)
		return;
	host->run = run_read(host->file);
	host->report = make_report(host->run, host->run, job);
	if (host->failure == NULL)
		host->failure = first_failure(host->run);
}

void gather_runs(struct fleet *fleet, struct clush_plan plan, const struct job *job)
{
	struct gathering gathering = {fleet, job, allocate(fleet->count, sizeof(struct intake))};

	plan.take_line = take_line;
	plan.context = &gathering;
	raise_descriptor_limit(); /* each host that is under way costs one */
	clush_run(fleet, &plan);
	for (size_t i = 0; i < fleet->count; i++)
		conclude_host(&gathering.intakes[i], &fleet->hosts[i], job);
	free(gathering.intakes);
}
