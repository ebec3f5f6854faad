#include "render/words.h"

#include "base/base.h"
#include "base/files.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

char *date_words(const struct digest *run)
{
	return run->undated ? text_copy("undated")
			    : date_text(run->time_ms / 1000, run->utc_offset_s, DATE_MINUTE);
}

char *host_sentence(const struct timeline *host)
{
	char *const first = date_words(&host->runs[0]);
	char *const last = date_words(&host->runs[host->run_count - 1]);
	char *const sentence =
		text_format("Host %s: %zu run%s, %s to %s", host->runs[0].host, host->run_count,
			    host->run_count == 1 ? "" : "s", first, last);

	free(first);
	free(last);
	return sentence;
}

char *track_words(const struct timeline *host, const struct track *track)
{
	const struct digest_figure *const what = track->what;
	bool has_other_version = false;
	bool has_other_command = false;
	bool has_other_method = false;

	for (const struct track *other = host->tracks; other < host->tracks + host->track_count;
	     other++) {
		if (other == track || other->what->copies != what->copies ||
		    !text_equal(other->what->test, what->test))
			continue;
		has_other_command |= !text_equal(other->what->command, what->command);
		has_other_method |= !text_equal(other->what->method, what->method);
		has_other_version |= text_equal(other->what->command, what->command);
	}

	char *words = text_copy(what->test);

	if (has_other_command)
		join_take(&words, " ",
			  text_format("'%s'", what->command != NULL ? what->command : ""));
	if (has_other_version)
		join_take(&words, " ", text_format("v%" PRIu64, what->version));
	join_take(&words, " ", text_format("-c %" PRIu64, what->copies));
	if (has_other_method && what->method != NULL)
		join_onto(&words, ", counted ", what->method);
	return words;
}

const char *trace_unit(const struct timeline *host, const struct track *track,
		       const struct trace *trace)
{
	return trace->kind == TRACE_RATE
		       ? track->what->unit
		       : cycles_unit_for(host->runs[trace->runs[trace->count - 1]].multiply_cycles);
}

char *trace_words(const struct timeline *host, const struct track *track, const struct trace *trace)
{
	char *words = track_words(host, track);

	if (trace->kind != TRACE_RATE)
		join_onto(&words, " ", trace_unit(host, track, trace));
	return words;
}

char *kernel_words(const struct timeline *host, size_t era)
{
	const struct digest *const run = &host->runs[host->eras[era].first];
	const char *const number =
		strchr(run->build, '#') != NULL ? strchr(run->build, '#') : run->build;
	const bool has_twin = (era > 0 && text_equal(run[-1].kernel, run->kernel)) ||
			      (era + 1 < host->era_count &&
			       text_equal(host->runs[host->eras[era].end].kernel, run->kernel));

	return has_twin ? text_format("%s %.*s", run->kernel, (int)strcspn(number, " "), number)
			: text_copy(run->kernel);
}

static char *run_words(const struct timeline *host, size_t run)
{
	char *const date = date_words(&host->runs[run]);
	char *const words =
		text_format("run %zu, %s, %s", run + 1, date, path_last_part(host->runs[run].path));

	free(date);
	return words;
}

char *step_words(const struct track *track, struct step step)
{
	const char *const unit = track->what->unit;

	return text_format("%+.1f%%%s%s", shown_percent(unit, step_percent(step)),
			   unit_is_cost(unit) ? " " : "",
			   !unit_is_cost(unit)   ? ""
			   : unit_is_count(unit) ? unit
						 : "time");
}

static char *step_sentence(const struct timeline *host, const struct track *track, struct step step)
{
	const struct level *const level = &step.trace->levels.items[step.level];
	const size_t era = era_of(host, step_run(step));
	const size_t era_before = era_of(host, level_span(step.trace, step.level - 1).end - 1);
	char *const words[] = {track_words(host, track),
			       run_words(host, step_run(step)),
			       plain_figure(exp(level[-1].mean)),
			       plain_figure(exp(level->mean)),
			       kernel_words(host, era),
			       kernel_words(host, era_before),
			       step_words(track, step)};
	char *const sentence = text_format(
		"Step: %s: %s (%s to %s %s) at %s; kernel %s, %s%s.%s", words[0], words[6],
		words[2], words[3], trace_unit(host, track, step.trace), words[1], words[4],
		era == era_before ? "as before" : "after ", era == era_before ? "" : words[5],
		step_has_other_machine(host, step) ? " The machine changed there." : "");

	for (size_t i = 0; i < COUNT_OF(words); i++)
		free(words[i]);
	return sentence;
}

static char *outage_sentence(const struct timeline *host, const struct outage *outage)
{
	const struct digest_failure *const what = outage->what;
	const size_t count = outage->runs.end - outage->runs.first;
	char *const words[] = {what->test != NULL
				       ? text_format("%s -c %" PRIu64, what->test, what->copies)
				       : text_copy("the run itself"),
			       run_words(host, outage->runs.first),
			       kernel_words(host, era_of(host, outage->runs.first))};
	char *const sentence =
		text_format("Failed: %s, in %s%zu run%s from %s; kernel %s: %s", words[0],
			    outage->runs.end == host->run_count ? "the last " : "", count,
			    count == 1 ? "" : "s", words[1], words[2], what->reason);

	for (size_t i = 0; i < COUNT_OF(words); i++)
		free(words[i]);
	return sentence;
}

static char *machine_change_sentence(const struct timeline *host,
				     const struct machine_change *change)
{
	char *const run = run_words(host, change->run);
	char *const sentence = text_format("Machine: %s changed from %s to %s at %s.", change->fact,
					   change->old, change->new, run);

	free(run);
	return sentence;
}

struct words history_findings(const struct timeline *host)
{
	struct words findings = {0};

	for (size_t i = 0; i < host->outage_count; i++)
		words_take(&findings, outage_sentence(host, &host->outages[i]));
	for (size_t i = 0; i < host->machine_change_count; i++)
		words_take(&findings, machine_change_sentence(host, &host->machine_changes[i]));

	const size_t others = findings.count;

	for (const struct track *track = host->tracks; track < host->tracks + host->track_count;
	     track++)
		for (size_t i = 0; i < track->step_count; i++)
			words_take(&findings, step_sentence(host, track, track->steps[i]));
	if (findings.count == others)
		words_add(&findings, host->unordered
					     ? "Some runs have no date, so no step is marked."
					     : "No level changed.");
	return findings;
}
