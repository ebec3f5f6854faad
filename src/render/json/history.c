#include "render/json/json.h"

#include <math.h>

static void put_run(struct json *json, const struct digest *run)
{
	json_open(json, NULL, '{');
	json_text(json, "file", run->path);
	json_real(json, "time", run->undated ? NAN : floor((double)run->time_ms / 1000));
	json_text(json, "kernel", run->kernel);
	json_text(json, "label", run->label);
	json_text(json, "cycles_unit", cycles_unit_for(run->multiply_cycles));
	json_close(json, '}');
}

static void put_step(struct json *json, const struct timeline *host, const struct track *track,
		     struct step step)
{
	const size_t run = step_run(step);
	const struct level *const level = &step.trace->levels.items[step.level];
	const struct trace *const rates = &track->traces[TRACE_RATE];
	const bool by_rate = step.trace == rates;

	json_open(json, NULL, '{');
	json_whole(json, "run", run);
	json_text(json, "file", host->runs[run].path);
	json_text(json, "kernel", host->runs[run].kernel);
	json_real(json, "old",
		  by_rate ? exp(level[-1].mean)
			  : span_figure(rates, level_span(step.trace, step.level - 1)));
	json_real(json, "new",
		  by_rate ? exp(level->mean)
			  : span_figure(rates, level_span(step.trace, step.level)));
	json_real(json, "change", step_percent(step));
	json_text(json, "basis", METRIC_TABLE[step.trace->readings[0]->metric].name);
	json_real(json, "old_cycles", by_rate ? NAN : exp(level[-1].mean));
	json_real(json, "new_cycles", by_rate ? NAN : exp(level->mean));
	json_close(json, '}');
}

/* One for each run of the host. */
static void put_figures(struct json *json, const char *key, const struct timeline *host,
			const struct trace *trace)
{
	size_t next = 0;

	json_open(json, key, '[');
	for (size_t run = 0; run < host->run_count; run++)
		json_real(json, NULL,
			  next < trace->count && trace->runs[next] == run
				  ? exp(trace->logarithms[next++])
				  : NAN);
	json_close(json, ']');
}

static void put_track(struct json *json, const struct timeline *host, const struct track *track)
{
	const struct trace *const cycles = &track->traces[TRACE_CYCLES];

	json_open(json, NULL, '{');
	json_text(json, "test", track->what->test);
	json_whole(json, "copies", track->what->copies);
	json_text(json, "unit", track->what->unit);
	json_real(json, "version", track->what->version > 0 ? (double)track->what->version : NAN);
	json_text(json, "command", track->what->command);
	json_real(json, "spread", 100 * track->traces[TRACE_RATE].levels.spread);
	put_figures(json, "rates", host, &track->traces[TRACE_RATE]);
	json_real(json, "cycles_spread", cycles->count > 0 ? 100 * cycles->levels.spread : NAN);
	put_figures(json, "cycles", host, cycles);
	json_open(json, "steps", '[');
	for (size_t i = 0; i < track->step_count; i++)
		put_step(json, host, track, track->steps[i]);
	json_close(json, ']');
	json_close(json, '}');
}

static void put_outage(struct json *json, const struct outage *outage)
{
	json_open(json, NULL, '{');
	json_text(json, "test", outage->what->test);
	json_real(json, "copies", outage->what->test != NULL ? (double)outage->what->copies : NAN);
	json_whole(json, "run", outage->runs.first);
	json_whole(json, "runs", outage->runs.end - outage->runs.first);
	json_text(json, "failure", outage->what->reason);
	json_close(json, '}');
}

static void put_machine_change(struct json *json, const struct machine_change *change)
{
	json_open(json, NULL, '{');
	json_whole(json, "run", change->run);
	json_text(json, "name", change->fact);
	json_text(json, "old", change->old);
	json_text(json, "new", change->new);
	json_close(json, '}');
}

static void put_host(struct json *json, const struct timeline *host)
{
	json_open(json, NULL, '{');
	json_text(json, "host", host->runs[0].host);
	json_open(json, "runs", '[');
	for (size_t i = 0; i < host->run_count; i++)
		put_run(json, &host->runs[i]);
	json_close(json, ']');
	json_open(json, "series", '[');
	for (size_t i = 0; i < host->track_count; i++)
		put_track(json, host, &host->tracks[i]);
	json_close(json, ']');
	json_open(json, "failures", '[');
	for (size_t i = 0; i < host->outage_count; i++)
		put_outage(json, &host->outages[i]);
	json_close(json, ']');
	json_open(json, "machine_changes", '[');
	for (size_t i = 0; i < host->machine_change_count; i++)
		put_machine_change(json, &host->machine_changes[i]);
	json_close(json, ']');
	json_close(json, '}');
}

void render_history_json(const struct history *history, struct output *output)
{
	struct json json = {.out = output->file};

	json_open(&json, NULL, '{');
	json_open(&json, "hosts", '[');
	for (size_t i = 0; i < history->host_count; i++)
		put_host(&json, &history->hosts[i]);
	json_close(&json, ']');
	json_texts(&json, "left_out", history->left_out.list, history->left_out.count);
	json_close(&json, '}');
}
