/* The two scores of each run, as tracks beside those of the tests. */
#include "judge/history/history.h"

#include "base/text.h"
#include "judge/analyse/report.h"

#include <math.h>
#include <stdlib.h>

static const struct digest_figure SCORES[SHOWN_TRACES] = {
	[TRACE_RATE] = {.test = (char[]){SCORE_NAME}, .unit = (char[]){"score"}, .copies = 1},
	[TRACE_CYCLES] = {.test = (char[]){SCORE_PER_GHZ_NAME},
			  .unit = (char[]){"score"},
			  .copies = 1},
};

/* These name the metric of a score's steps. */
static const struct reading BASES[SHOWN_TRACES] = {
	[TRACE_RATE] = {.metric = METRIC_RATE}, [TRACE_CYCLES] = {.metric = METRIC_CYCLES}};

/* Scores over different tests do not compare, so all are over those of this run. */
static const struct digest *newest_sound_run(const struct timeline *host)
{
	for (size_t run = host->run_count; run-- > 0;)
		if (host->runs[run].failure_count == 0)
			return &host->runs[run];
	return &host->runs[host->run_count - 1];
}

static bool is_scored(const struct digest *model, const struct digest_figure *what)
{
	for (size_t i = 0; what->reference > 0 && i < model->figure_count; i++)
		if (model->figures[i].reference > 0 && model->figures[i].version == what->version &&
		    text_equal(model->figures[i].test, what->test))
			return true;
	return false;
}

/* One for each run, which is empty if the run lacks a test. A few tests speak for themselves. */
static struct index_set *sets_of(const struct timeline *host, enum trace_kind kind)
{
	const struct digest *const model = newest_sound_run(host);
	struct index_set *const sets = allocate(host->run_count, sizeof *sets);
	size_t tests = 0;

	for (const struct track *track = host->tracks; track < host->tracks + host->track_count;
	     track++) {
		const struct trace *const trace = &track->traces[kind];

		if (!is_scored(model, track->what))
			continue;
		tests++;
		for (size_t i = 0; i < trace->count; i++) {
			struct index_set *const set = &sets[trace->runs[i]];
			const double figure = exp(trace->logarithms[i]);

			if (kind == TRACE_RATE ||
			    !isnan(host->runs[trace->runs[i]].multiply_cycles))
				*APPEND(set->items, set->count) = (struct index_item){
					kind == TRACE_RATE ? figure
							   : track->what->at_one_cycle / figure,
					track->what->reference, NAN};
		}
	}
	for (size_t run = 0; run < host->run_count; run++)
		if (sets[run].count != tests || tests < SHARED_TEST_COUNT)
			sets[run].count = 0;
	return sets;
}

static void add_score(struct timeline *host, enum trace_kind kind, double own_index,
		      struct error *error)
{
	struct index_set *const sets = sets_of(host, kind);
	struct track track = {&SCORES[kind], .traces = {{TRACE_RATE, .is_cost = false}}};
	const bool worked = index_work_out(sets, host->run_count, own_index, error);

	for (size_t run = 0; run < host->run_count; run++) {
		if (worked && sets[run].count > 0)
			trace_add(&track.traces[TRACE_RATE], run, &BASES[kind],
				  sets[run].totals.score);
		free(sets[run].items);
	}
	free(sets);
	if (track.traces[TRACE_RATE].count > 0)
		*APPEND(host->tracks, host->track_count) = track;
}

void timeline_add_scores(struct timeline *host, double own_index, struct error *error)
{
	add_score(host, TRACE_RATE, own_index, error);
	add_score(host, TRACE_CYCLES, own_index, error);
}
