/* The two scores of each run, as tracks beside those of the tests. */
#include "judge/history/history.h"

#include "base/number.h"
#include "judge/analyse/report.h"

#include <math.h>
#include <stdlib.h>

static const struct digest_figure SCORES[SHOWN_TRACES] = {
	[TRACE_RATE] = {.test = SCORE_NAME, .unit = "score", .copies = 1},
	[TRACE_CYCLES] = {.test = SCORE_PER_GHZ_NAME, .unit = "score", .copies = 1},
};

/* These name the metric of a score's steps. */
static const struct reading BASES[SHOWN_TRACES] = {
	[TRACE_RATE] = {.metric = METRIC_RATE}, [TRACE_CYCLES] = {.metric = METRIC_CYCLES}};

/* One for each run. */
static struct index_set *sets_of(const struct timeline *host, enum trace_kind kind)
{
	struct index_set *const sets = allocate(host->run_count, sizeof *sets);

	for (const struct track *track = host->tracks; track < host->tracks + host->track_count;
	     track++) {
		const struct trace *const trace = &track->traces[kind];

		for (size_t i = 0; track->what->reference > 0 && i < trace->count; i++) {
			struct index_set *const set = &sets[trace->runs[i]];
			const double figure = exp(trace->logarithms[i]);

			if (kind == TRACE_RATE ||
			    !isnan(host->runs[trace->runs[i]].multiply_cycles))
				*APPEND(set->items, set->count) = (struct index_item){
					kind == TRACE_RATE ? figure
							   : (double)NS_PER_SECOND / figure,
					track->what->reference, NAN};
		}
	}
	for (size_t run = 0; run < host->run_count; run++)
		if (sets[run].count != INDEX_TEST_COUNT)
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
