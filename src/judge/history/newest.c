/* Last night's runs against the level before them. */
#include "judge/history/history.h"

#include "base/number.h"
#include "base/text.h"
#include "judge/compare/comparison.h"

#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>

/* A host that was retired must not fail the job for good. */
static const uint64_t NIGHT_MS = UINT64_C(12) * 3600 * 1000;

/* Beside cycles, the noisier rate counts only for what its own noise cannot explain. */
static const double SPREADS_OF_A_LOSS = 3;

struct fall {
	double percent;       /* NAN if the newest run or all before it lack a figure */
	double noise_percent; /* the fall that chance could explain, or NAN */
};

static struct fall fall_of(const struct trace *trace, size_t run)
{
	/* A loose threshold: a level that has just begun is still the one to hold the run against.
	 */
	static const double ALPHA = 0.01;

	if (trace->count < 2 || trace->runs[trace->count - 1] != run)
		return (struct fall){NAN, NAN};

	const struct levels before =
		find_levels(trace->logarithms, trace->count - 1, ALPHA, trace->rounding);
	const double level = before.items[before.count - 1].mean;

	free(before.items);
	return (struct fall){-trace_change(trace, level, trace->logarithms[trace->count - 1]),
			     -as_percent(-SPREADS_OF_A_LOSS * before.spread)};
}

static void heed(struct loss *worst, const char *basis, double percent)
{
	if (percent <= worst->percent || isnan(percent))
		return;
	worst->basis = basis;
	worst->percent = percent;
}

static void judge_track(struct night *night, const struct timeline *host, const struct track *track,
			size_t run, double limit_percent)
{
	const struct fall rate = fall_of(&track->traces[TRACE_RATE], run);
	struct loss worst = {host, track, .percent = limit_percent};

	for (int kind = TRACE_CYCLES; kind < TRACE_KINDS; kind++)
		heed(&worst, basis_name(BASIS_CYCLES), fall_of(&track->traces[kind], run).percent);
	heed(&worst, basis_name(BASIS_STALLS), fall_of(&track->stalls, run).percent);
	if (cycles_trace(track) == NULL ||
	    rate.percent > (isnan(rate.noise_percent) ? PLAIN_LOSS_PERCENT : rate.noise_percent))
		heed(&worst, basis_name(BASIS_RATE), rate.percent);
	if (worst.basis != NULL)
		*APPEND(night->losses, night->loss_count) = worst;
}

/* A later run of that test makes a failure good. */
static bool still_stands(const struct timeline *host, const struct outage *outage)
{
	if (outage->what->test == NULL)
		return outage->runs.end == host->run_count;
	for (size_t run = outage->runs.end; run < host->run_count; run++)
		if (has_figure(&host->runs[run], outage->what))
			return false;
	return true;
}

static void judge_host(struct night *night, const struct timeline *host, uint64_t dusk_ms,
		       double limit_percent)
{
	const struct digest *const newest = &host->runs[host->run_count - 1];

	if (newest->time_ms < dusk_ms) {
		words_add(&night->absent, newest->host);
		return;
	}
	if (newest->undated) {
		words_add(&night->unjudged, newest->path);
		return;
	}
	for (size_t i = 0; i < host->outage_count; i++) {
		const struct digest *const run = &host->runs[host->outages[i].runs.end - 1];

		if (run->time_ms >= dusk_ms && still_stands(host, &host->outages[i]) &&
		    (night->unjudged.count == 0 ||
		     !text_equal(night->unjudged.list[night->unjudged.count - 1], run->path)))
			words_add(&night->unjudged, run->path);
	}
	for (const struct track *track = host->tracks;
	     host->track_count > 0 && track < host->tracks + host->track_count; track++) {
		const size_t run =
			track->traces[TRACE_RATE].runs[track->traces[TRACE_RATE].count - 1];

		if (host->runs[run].time_ms >= dusk_ms)
			judge_track(night, host, track, run, limit_percent);
	}
}

/* A file that cannot be read has only its own age to tell whether it is last night's. */
static bool is_older(const char *path, const char *other)
{
	struct stat files[2];

	return lstat(path, &files[0]) == 0 && stat(other, &files[1]) == 0 &&
	       files[0].st_mtime < files[1].st_mtime;
}

struct night last_night(const struct history *history, double limit_percent)
{
	const struct digest *newest = history->digests;
	struct night night = {0};

	for (size_t i = 0; i < history->digest_count; i++)
		if (history->digests[i].time_ms > newest->time_ms)
			newest = &history->digests[i];
	for (size_t i = 0; i < history->left_out.count; i++)
		if (!is_older(history->left_out.list[i], newest->path))
			words_add(&night.unjudged, history->left_out.list[i]);
	for (size_t i = 0; i < history->host_count; i++)
		judge_host(&night, &history->hosts[i],
			   newest->time_ms - least(newest->time_ms, NIGHT_MS), limit_percent);
	return night;
}

void night_free(struct night *night)
{
	free(night->losses);
	words_free(&night->unjudged);
	words_free(&night->absent);
}
