/* One host's runs: its tracks and their steps, its kernels, its failures and its machine. */
#include "judge/history/history.h"

#include "base/text.h"
#include "judge/analyse/cycles.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int by_copies_and_name(const struct digest_figure *first, const struct digest_figure *second)
{
	if (first->copies != second->copies)
		return first->copies < second->copies ? -1 : 1;
	if (!text_equal(first->test, second->test))
		return strcmp(first->test, second->test);
	if (first->version != second->version)
		return first->version < second->version ? -1 : 1;
	if (!text_equal(first->unit, second->unit))
		return text_order(first->unit, second->unit);
	return text_equal(first->method, second->method)
		       ? text_order(first->command, second->command)
		       : text_order(first->method, second->method);
}

static int by_track(const void *left, const void *right)
{
	return by_copies_and_name(((const struct track *)left)->what,
				  ((const struct track *)right)->what);
}

void trace_add(struct trace *trace, size_t run, const struct reading *reading, double figure)
{
	size_t counts[] = {trace->count, trace->count};

	*APPEND(trace->runs, counts[0]) = run;
	*APPEND(trace->readings, counts[1]) = reading;
	*APPEND(trace->logarithms, trace->count) = log(figure);
}

/* A run in which the sibling never rested takes that for quiet. Only the runs around it can tell,
 * since the quiet value changes with the CPU and the compiler. */
static bool saw_quiet(const struct timeline *host, size_t run, const struct reading *cycles)
{
	enum { NEAR = 5 };

	for (size_t i = run < NEAR ? 0 : run - NEAR; i < host->run_count && i <= run + NEAR; i++) {
		const struct digest *const other = &host->runs[i];
		bool is_alike = true;

		for (size_t fact = 0; fact < MACHINE_FACT_COUNT; fact++)
			is_alike &= text_equal(other->machine[fact], host->runs[run].machine[fact]);
		for (size_t j = 0; is_alike && j < other->figure_count; j++) {
			const struct reading *const near =
				readings_find(&other->figures[j].readings, METRIC_CYCLES);

			if (near != NULL &&
			    !is_quiet(cycles->quiet_contention, near->quiet_contention))
				return false;
		}
	}
	return true;
}

static void add_figure(struct timeline *host, size_t run, const struct digest_figure *figure)
{
	size_t place = 0;

	while (place < host->track_count &&
	       by_copies_and_name(host->tracks[place].what, figure) != 0)
		place++;
	if (place == host->track_count)
		*APPEND(host->tracks, host->track_count) = (struct track){
			figure, .traces = {{TRACE_RATE, .is_cost = unit_is_cost(figure->unit)},
					   {TRACE_CYCLES, .is_cost = true},
					   {TRACE_HIDDEN, .is_cost = false}}};

	struct trace *const traces = host->tracks[place].traces;
	const struct reading *const own =
		readings_find(&figure->readings, metric_of_unit(figure->unit));
	const struct reading *const cycles = readings_find(&figure->readings, METRIC_CYCLES);
	const struct reading *const hidden = readings_find(
		&figure->readings, unit_is_count(figure->unit) ? METRIC_WEIGHTED : METRIC_STALLS);

	traces[TRACE_RATE].rounding = fmax(traces[TRACE_RATE].rounding, figure->rounding);
	trace_add(&traces[TRACE_RATE], run, own != NULL ? own : figure->readings.items,
		  figure->figure);
	if (cycles != NULL && saw_quiet(host, run, cycles))
		trace_add(&traces[TRACE_CYCLES], run, cycles,
			  figure->multiplies * fmax(host->runs[run].multiply_cycles, 1));
	if (hidden != NULL)
		trace_add(&traces[TRACE_HIDDEN], run, hidden, exp(hidden->value));
}

bool has_figure(const struct digest *run, const struct digest_failure *what)
{
	for (size_t i = 0; i < run->figure_count; i++)
		if (run->figures[i].copies == what->copies &&
		    text_equal(run->figures[i].test, what->test))
			return true;
	return false;
}

static void add_failure(struct timeline *host, size_t run, const struct digest_failure *failure)
{
	/* A skip is news only once. */
	if (failure->is_skip && (run == 0 || !has_figure(&host->runs[run - 1], failure)))
		return;
	for (size_t i = 0; i < host->outage_count; i++) {
		struct outage *const outage = &host->outages[i];

		if (outage->runs.end == run && outage->what->copies == failure->copies &&
		    text_equal(outage->what->test, failure->test)) {
			*outage = (struct outage){failure, {outage->runs.first, run + 1}};
			return;
		}
	}
	*APPEND(host->outages, host->outage_count) = (struct outage){failure, {run, run + 1}};
}

static void find_machine_changes(struct timeline *host)
{
	const char *known[MACHINE_FACT_COUNT] = {0};

	for (size_t run = 0; run < host->run_count; run++) {
		for (size_t fact = 0; fact < MACHINE_FACT_COUNT; fact++) {
			const char *const value = host->runs[run].machine[fact];

			if (!fact_is_known(value))
				continue;
			if (facts_differ(MACHINE_FACTS[fact], known[fact], value))
				*APPEND(host->machine_changes, host->machine_change_count) =
					(struct machine_change){run, MACHINE_FACTS[fact],
								known[fact], value};
			known[fact] = value;
		}
	}
}

struct timeline timeline_of(const struct digest *runs, size_t count)
{
	struct timeline host = {runs, .run_count = count};

	for (size_t run = 0; run < count; run++) {
		if (run == 0 || !text_equal(runs[run].kernel, runs[run - 1].kernel) ||
		    !text_equal(runs[run].build, runs[run - 1].build))
			APPEND(host.eras, host.era_count)->first = run;
		host.eras[host.era_count - 1].end = run + 1;
		host.unordered |= runs[run].undated;
		for (size_t i = 0; i < runs[run].figure_count; i++)
			add_figure(&host, run, &runs[run].figures[i]);
		for (size_t i = 0; i < runs[run].failure_count; i++)
			add_failure(&host, run, &runs[run].failures[i]);
	}
	if (host.track_count > 0)
		qsort(host.tracks, host.track_count, sizeof *host.tracks, by_track);
	find_machine_changes(&host);
	return host;
}

/* The rate places a step less exactly. One that is twice as large has a cause of its own. */
static bool is_shown_by_cycles(const struct track *track, struct step rate)
{
	for (size_t i = 0; i < track->step_count; i++) {
		const struct step other = track->steps[i];

		if (other.trace != rate.trace && step_run(other) + 1 >= step_run(rate) &&
		    step_run(rate) + 1 >= step_run(other) &&
		    step_percent(other) / step_percent(rate) > 0.5)
			return true;
	}
	return false;
}

static int by_run(const void *left, const void *right)
{
	const struct step *const first = left;
	const struct step *const second = right;

	if (step_run(*first) != step_run(*second))
		return step_run(*first) < step_run(*second) ? -1 : 1;
	return (int)first->trace->kind - (int)second->trace->kind;
}

static void mark_steps(struct track *track, double alpha, bool unordered)
{
	for (int kind = TRACE_KINDS - 1; kind >= 0; kind--) {
		struct trace *const trace = &track->traces[kind];

		if (trace->count == 0)
			continue;
		trace->levels = find_levels(trace->logarithms, trace->count, alpha,
					    unordered ? INFINITY : trace->rounding);
		for (struct step step = {trace, 1}; step.level < trace->levels.count; step.level++)
			if (kind == TRACE_CYCLES ||
			    (kind == TRACE_RATE && !is_shown_by_cycles(track, step)))
				*APPEND(track->steps, track->step_count) = step;
	}
	if (track->step_count > 0)
		qsort(track->steps, track->step_count, sizeof *track->steps, by_run);
}

void timeline_mark_steps(struct timeline *host, double alpha)
{
	for (size_t i = 0; i < host->track_count; i++)
		mark_steps(&host->tracks[i], alpha, host->unordered);
}

void timeline_free(struct timeline *host)
{
	for (size_t i = 0; i < host->track_count; i++) {
		for (int kind = 0; kind < TRACE_KINDS; kind++) {
			free(host->tracks[i].traces[kind].runs);
			free(host->tracks[i].traces[kind].readings);
			free(host->tracks[i].traces[kind].logarithms);
			free(host->tracks[i].traces[kind].levels.items);
		}
		free(host->tracks[i].steps);
	}
	free(host->tracks);
	free(host->eras);
	free(host->outages);
	free(host->machine_changes);
}

double trace_change(const struct trace *trace, double from, double to)
{
	return as_percent(trace->is_cost ? from - to : to - from);
}

double step_percent(struct step step)
{
	const struct level *const level = &step.trace->levels.items[step.level];

	return trace_change(step.trace, level[-1].mean, level->mean);
}

struct span level_span(const struct trace *trace, size_t level)
{
	const size_t end = level + 1 < trace->levels.count ? trace->levels.items[level + 1].first
							   : trace->count;

	return (struct span){trace->runs[trace->levels.items[level].first],
			     trace->runs[end - 1] + 1};
}

size_t step_run(struct step step)
{
	return level_span(step.trace, step.level).first;
}

bool step_has_other_machine(const struct timeline *host, struct step step)
{
	for (size_t i = 0; i < host->machine_change_count; i++)
		if (host->machine_changes[i].run + 1 >=
			    level_span(step.trace, step.level - 1).end &&
		    host->machine_changes[i].run <= step_run(step) + 1)
			return true;
	return false;
}

double span_figure(const struct trace *trace, struct span span)
{
	struct moments inside = {0};

	for (size_t i = 0; i < trace->count && trace->runs[i] < span.end; i++)
		if (trace->runs[i] >= span.first)
			moments_add(&inside, trace->logarithms[i]);
	return inside.count > 0 ? exp(inside.mean) : NAN;
}

size_t era_of(const struct timeline *host, size_t run)
{
	size_t era = 0;

	while (host->eras[era].end <= run)
		era++;
	return era;
}

bool failed_in(const struct digest *run, const struct digest_figure *what)
{
	for (size_t i = 0; i < run->failure_count; i++)
		if (run->failures[i].copies == what->copies &&
		    text_equal(run->failures[i].test, what->test))
			return true;
	return false;
}
