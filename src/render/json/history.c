#include "render/json/json.h"

#include <math.h>

static void put_run(struct json *json, const struct digest *run)
{
	json_open(json, NULL, '{');
	json_text(json, "file", run->path);
	json_real(json, "time", run->undated ? NAN : floor((double)run->time_ms / 1000));
	json_text(json, "kernel", run->kernel);
	json_text(json, "label", run->label);
	json_close(json, '}');
}

static void put_step(struct json *json, const struct timeline *host, const struct track *track,
		     size_t level)
{
	const size_t run = step_run(track, level);

	json_open(json, NULL, '{');
	json_whole(json, "run", run);
	json_text(json, "file", host->runs[run].path);
	json_text(json, "kernel", host->runs[run].kernel);
	json_real(json, "old", exp(track->levels.items[level - 1].mean));
	json_real(json, "new", exp(track->levels.items[level].mean));
	json_real(json, "change", step_percent(track, level));
	json_close(json, '}');
}

static void put_track(struct json *json, const struct timeline *host, const struct track *track)
{
	size_t next = 0;

	json_open(json, NULL, '{');
	json_text(json, "test", track->what->test);
	json_whole(json, "copies", track->what->copies);
	json_text(json, "unit", track->what->unit);
	json_real(json, "version", track->what->version > 0 ? (double)track->what->version : NAN);
	json_real(json, "spread", 100 * track->levels.spread);
	json_open(json, "rates", '[');
	for (size_t run = 0; run < host->run_count; run++)
		json_real(json, NULL,
			  next < track->count && track->runs[next] == run
				  ? exp(track->logarithms[next++])
				  : NAN);
	json_close(json, ']');
	json_open(json, "steps", '[');
	for (size_t level = 1; level < track->levels.count; level++)
		put_step(json, host, track, level);
	json_close(json, ']');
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
