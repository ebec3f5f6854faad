#include "judge/history/history.h"

#include "base/number.h"
#include "base/text.h"
#include "judge/verdict/evidence.h"
#include "model/splat.h"

#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>

/* Only this much before the newest run is judged, so that a retired host does not fail for good. */
static const uint64_t NIGHT_MS = UINT64_C(12) * 3600 * 1000;

struct night {
	const struct gate_options *options;
	const struct digest **runs; /* of all hosts, oldest first, up to the newest of the night */
	size_t count;
	uint64_t dusk_ms;
};

static struct change judge_spans(const struct trace *trace, const struct span spans[SIDES],
				 double alpha, double limit_percent)
{
	struct readings sides[SIDES] = {{0}};
	struct change change = {.unit = METRIC_TABLE[trace->readings[0]->metric].name,
				.margin_percent = limit_percent};

	for (size_t i = 0; i < trace->count; i++) {
		const int side = trace->runs[i] >= spans[NEW].first ? NEW : OLD;

		if (trace->runs[i] >= spans[side].first && trace->runs[i] < spans[side].end)
			*APPEND(sides[side].items, sides[side].count) = *trace->readings[i];
	}
	readings_judge(sides, alpha, &change);
	free(sides[OLD].items);
	free(sides[NEW].items);
	return change;
}

static size_t best_level(const struct trace *trace)
{
	size_t best = 0;

	for (size_t level = 1; level < trace->levels.count; level++)
		if (trace_change(trace, trace->levels.items[best].mean,
				 trace->levels.items[level].mean) > 0)
			best = level;
	return best;
}

/* The sharpest metric fails a job by its estimate. A noisier one must also be `slower`, in the
 * newest run or over its whole level. False if there is nothing to compare. */
static bool judge_trace(struct gate *gate, const struct night *night, const struct timeline *host,
			const struct track *track, const struct trace *trace, bool is_sharpest)
{
	const struct trace *const rates = &track->traces[TRACE_RATE];
	const size_t newest = rates->runs[rates->count - 1];

	if (trace->count < 2 || trace->runs[trace->count - 1] != newest)
		return false;

	const double limit = night->options->limit_percent;
	const double alpha = FAMILY_ALPHA / (double)(host->track_count * TRACE_KINDS);
	const enum metric metric = trace->readings[0]->metric;
	const struct span best = level_span(trace, best_level(trace));
	const struct span last = level_span(trace, trace->levels.count - 1);
	const struct change change =
		judge_spans(trace, (const struct span[]){best, {newest, newest + 1}}, alpha, limit);
	const struct change level =
		judge_spans(trace, (const struct span[]){best, last}, alpha, limit);
	const double loss = -change_on(&change, metric);

	if (loss <= limit ||
	    !((is_sharpest && metric != METRIC_P99) || change.verdict == VERDICT_SLOWER ||
	      level.verdict == VERDICT_SLOWER || change_is_plain_loss(&level)))
		return true;
	note(&gate->losses,
	     (struct note){NOTE_GATE_LOSS, .subject = track->what->test,
			   .detail = host->runs[newest].host, .option = METRIC_TABLE[metric].words,
			   .copies = track->what->copies, .figures = {loss, limit}});
	if (-change_on(&level, metric) > limit)
		note(&gate->remarks,
		     (struct note){NOTE_GATE_LASTING, .subject = host->runs[last.first].path});
	return true;
}

static bool judge_track(struct gate *gate, const struct night *night, const struct timeline *host,
			const struct track *track)
{
	const bool has_cycles =
		judge_trace(gate, night, host, track, &track->traces[TRACE_CYCLES], true);

	judge_trace(gate, night, host, track, &track->traces[TRACE_HIDDEN], false);
	return judge_trace(gate, night, host, track, &track->traces[TRACE_RATE], !has_cycles);
}

/* A later run of that test makes a failure good. */
static bool still_stands(const struct timeline *host, const struct outage *outage)
{
	for (size_t run = outage->runs.end; run < host->run_count; run++)
		if (outage->what->test == NULL || has_figure(&host->runs[run], outage->what))
			return false;
	return true;
}

static void judge_lineage(struct gate *gate, const struct night *night, const struct timeline *host)
{
	const struct digest *const newest = &host->runs[host->run_count - 1];
	struct note absent = {NOTE_GATE_OLD_TESTS, .subject = newest->host};
	double most_cpus = 0;
	bool has_compared = false;

	/* As with a level, it takes two runs in a row. */
	for (size_t i = 0; i < host->run_count; i++)
		most_cpus = fmax(most_cpus, fmin(host->runs[i].cpus, host->runs[i - (i > 0)].cpus));
	for (size_t i = 0; i < newest->early_splats.count; i++)
		if (!splats_have(&host->runs[0].early_splats, 0, newest->early_splats.list[i]))
			note(&gate->remarks, (struct note){NOTE_GATE_SPLAT, .subject = newest->path,
							   .detail = newest->early_splats.list[i]});
	if (newest->cpus < most_cpus)
		note(&gate->losses, (struct note){NOTE_GATE_LOST_CPUS, .subject = newest->host,
						  .figures = {newest->cpus, most_cpus}});
	for (size_t i = 0; i < host->outage_count; i++) {
		const struct digest *const run = &host->runs[host->outages[i].runs.end - 1];

		if (run->time_ms >= night->dusk_ms && still_stands(host, &host->outages[i]))
			note(&gate->remarks,
			     (struct note){NOTE_GATE_UNSOUND, .subject = run->path});
	}
	for (size_t i = 0; i < host->track_count; i++) {
		const struct track *const track = &host->tracks[i];
		const struct trace *const rates = &track->traces[TRACE_RATE];

		if (host->runs[rates->runs[rates->count - 1]].time_ms < night->dusk_ms)
			note_list_test(&absent, track->what->test, 0);
		else if (judge_track(gate, night, host, track))
			has_compared = true;
		else if (host->run_count > 1)
			note(&gate->remarks,
			     (struct note){NOTE_GATE_NEW_TEST, .subject = track->what->test,
					   .detail = newest->host, .copies = track->what->copies});
	}
	if (absent.test_count > 0)
		note(&gate->remarks, absent);
	if (newest->undated || !has_compared)
		note(&gate->remarks,
		     newest->undated ? (struct note){NOTE_GATE_UNSOUND, .subject = newest->path}
				     : (struct note){NOTE_GATE_NO_PAST, .subject = newest->host});
}

static bool are_alike(const struct digest *run, const struct digest *other)
{
	for (size_t fact = 0; fact < CPU_FACT_COUNT; fact++)
		if (facts_differ(MACHINE_FACTS[fact], run->machine[fact], other->machine[fact]))
			return false;
	return text_equal(run->variant, other->variant);
}

/* Holds the host's newest run against its own earlier ones on that CPU, and against those of any
 * such machine from before its first night, since a CI runner's name does not last. Gives whether
 * that night is tonight. */
static bool judge_host(struct gate *gate, const struct night *night, const struct digest *newest)
{
	struct digest *const runs = allocate(night->count, sizeof *runs);
	size_t count = 0;
	size_t first = 0;

	while (!text_equal(night->runs[first]->host, newest->host))
		first++;

	const uint64_t first_ms = night->runs[first]->time_ms;

	for (size_t i = 0; i < night->count; i++)
		if (are_alike(night->runs[i], newest) &&
		    (text_equal(night->runs[i]->host, newest->host) ||
		     night->runs[i]->time_ms + NIGHT_MS < first_ms))
			runs[count++] = *night->runs[i];

	struct timeline lineage = timeline_of(runs, count);

	timeline_mark_steps(&lineage, FAMILY_ALPHA / (double)greatest(lineage.track_count, 1));
	judge_lineage(gate, night, &lineage);
	timeline_free(&lineage);
	free(runs);
	return first_ms >= night->dusk_ms;
}

/* A file that cannot be read has only its own age to tell whether it is last night's. */
static bool is_older(const char *path, const char *other)
{
	struct stat files[2];

	return lstat(path, &files[0]) == 0 && stat(other, &files[1]) == 0 &&
	       files[0].st_mtime < files[1].st_mtime;
}

static void judge_night(struct gate *gate, const struct history *history, struct night night)
{
	const struct digest *const newest = night.runs[night.count - 1];
	struct words absent = {0};
	bool has_new_names = false;

	night.dusk_ms = newest->time_ms - least(newest->time_ms, NIGHT_MS);
	for (size_t i = 0; i < history->left_out.count; i++)
		if (!is_older(history->left_out.list[i], newest->path))
			note(&gate->remarks, (struct note){NOTE_GATE_UNSOUND,
							   .subject = history->left_out.list[i]});
	for (const struct timeline *host = history->hosts;
	     host < history->hosts + history->host_count; host++) {
		size_t count = host->run_count;

		while (count > 0 && host->runs[count - 1].time_ms > newest->time_ms)
			count--;
		if (count > 0 && host->runs[count - 1].time_ms >=
					 greatest(night.dusk_ms, night.options->since_ms))
			has_new_names |= judge_host(gate, &night, &host->runs[count - 1]);
		else if (count > 0 && host->runs[count - 1].time_ms >= night.options->since_ms)
			*APPEND(absent.list, absent.count) = host->runs[0].host;
	}
	for (size_t i = 0; i < absent.count && !has_new_names; i++)
		note(&gate->remarks, (struct note){NOTE_GATE_ABSENT, .subject = absent.list[i]});
	free(absent.list);
}

static int by_time(const void *left, const void *right)
{
	const struct digest *const first = *(const struct digest *const *)left;
	const struct digest *const second = *(const struct digest *const *)right;

	return first->time_ms != second->time_ms ? (first->time_ms < second->time_ms ? -1 : 1)
						 : (first > second) - (first < second);
}

/* The first run whose date is likely wrong, or 0. Runs that go on night by night into the future
 * are not that: then this machine's clock is behind. */
static size_t first_misdated(const struct night *all)
{
	const uint64_t now_ms = all->options->now_ms + NIGHT_MS / 12; /* clocks differ a little */

	for (size_t i = 1; i < all->count; i++)
		if (all->runs[i]->time_ms > now_ms &&
		    (all->runs[i]->time_ms - all->runs[i - 1]->time_ms > 3 * NIGHT_MS ||
		     (i + 1 == all->count && all->runs[i - 1]->time_ms <= now_ms)))
			return i;
	return 0;
}

struct gate gate_of(const struct history *history, const struct gate_options *options)
{
	struct night night = {options,
			      allocate(history->digest_count, sizeof(const struct digest *)),
			      .count = 0};
	struct gate gate = {0};

	for (size_t i = 0; i < history->digest_count; i++)
		if (history->digests[i].time_ms >= options->since_ms)
			night.runs[night.count++] = &history->digests[i];
	qsort(night.runs, night.count, sizeof(const struct digest *), by_time);
	if (night.count > 0)
		judge_night(&gate, history, night);
	else
		note(&gate.remarks,
		     (struct note){NOTE_GATE_NO_PAST, .subject = "the days from --since on"});

	const size_t findings = gate.losses.count + gate.remarks.count;

	night.count = first_misdated(&night);
	if (night.count > 0)
		judge_night(&gate, history, night);
	if (gate.losses.count + gate.remarks.count > findings)
		note(&gate.remarks,
		     (struct note){NOTE_GATE_FUTURE, .subject = night.runs[night.count]->path});
	free(night.runs);
	return gate;
}
