#include "judge/history/history.h"

#include "base/files.h"
#include "base/text.h"
#include "model/run/run.h"
#include "stats/interval.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Under 1 in 20, since choosing among several steps adds a little. */
static const double FALSE_MARK_ALPHA = 0.04;

static void add_file(struct history *history, const char *path)
{
	struct error error = {0};
	struct run *run = NULL;
	struct stat file;
	struct digest digest;

	/* Opening a pipe would wait for good. */
	if (stat(path, &file) == 0 && S_ISREG(file.st_mode))
		run = run_read(path, NULL, &error);
	else
		error_set(&error, "%s: it is no regular file", path);
	if (run != NULL && digest_of(run, &digest, &error)) {
		*APPEND(history->digests, history->digest_count) = digest;
	} else {
		words_add(&history->left_out, path);
		words_add(&history->errors, error.text);
	}
	run_free(run);
}

/* Links to folders are not followed, since they may form a loop. */
static void add_folders(struct history *history, const char *top)
{
	struct words folders = {0};

	words_add(&folders, top);
	for (size_t next = 0; next < folders.count; next++) {
		struct words names = {0};

		if (!folder_names(folders.list[next], &names))
			words_take(&history->errors,
				   text_format("%s: %s", folders.list[next], strerror(errno)));
		for (size_t i = 0; i < names.count; i++) {
			char *const path = text_format("%s/%s", folders.list[next], names.list[i]);
			struct stat entry;

			if (lstat(path, &entry) == 0 && S_ISDIR(entry.st_mode))
				words_add(&folders, path);
			else if (text_ends_with(path, RUN_SUFFIX))
				add_file(history, path);
			free(path);
		}
		words_free(&names);
	}
	words_free(&folders);
}

static int by_host_and_time(const void *left, const void *right)
{
	const struct digest *const first = left;
	const struct digest *const second = right;
	const int order = strcmp(first->host, second->host);

	if (order != 0)
		return order;
	if (first->time_ms != second->time_ms)
		return first->time_ms < second->time_ms ? -1 : 1;
	return strcmp(first->path, second->path);
}

static const struct digest *original_among(const struct digest *kept, size_t count,
					   const struct digest *digest)
{
	for (; count > 0 && kept[count - 1].time_ms == digest->time_ms; count--)
		if (text_equal(kept[count - 1].host, digest->host) &&
		    text_equal(kept[count - 1].identity, digest->identity))
			return &kept[count - 1];
	return NULL;
}

/* A copy of a run would pass for a repeat that agrees perfectly. */
static void drop_copies(struct history *history)
{
	size_t kept = 0;

	for (size_t i = 0; i < history->digest_count; i++) {
		struct digest *const digest = &history->digests[i];
		const struct digest *const original =
			original_among(history->digests, kept, digest);

		if (original == NULL) {
			history->digests[kept++] = *digest;
			continue;
		}
		words_add(&history->copies, digest->path);
		note(&history->notes,
		     (struct note){NOTE_SAME_RUN,
				   .subject = history->copies.list[history->copies.count - 1],
				   .detail = original->path});
		digest_free(digest);
	}
	history->digest_count = kept;
}

static int by_copies_and_name(const struct digest_figure *first, const struct digest_figure *second)
{
	if (first->copies != second->copies)
		return first->copies < second->copies ? -1 : 1;
	if (!text_equal(first->test, second->test))
		return strcmp(first->test, second->test);
	if (first->version != second->version)
		return first->version < second->version ? -1 : 1;
	return strcmp(first->unit, second->unit);
}

static int by_track(const void *left, const void *right)
{
	return by_copies_and_name(((const struct track *)left)->what,
				  ((const struct track *)right)->what);
}

static void add_figure(struct timeline *host, size_t run, const struct digest_figure *figure)
{
	size_t place = 0;

	while (place < host->track_count &&
	       by_copies_and_name(host->tracks[place].what, figure) != 0)
		place++;
	if (place == host->track_count)
		APPEND(host->tracks, host->track_count)->what = figure;

	struct track *const track = &host->tracks[place];
	size_t count = track->count;

	track->rounding = fmax(track->rounding, figure->rounding);
	*APPEND(track->runs, count) = run;
	*APPEND(track->logarithms, track->count) = log(figure->figure);
}

static void add_run(struct timeline *host, const struct digest *digest)
{
	const size_t run = host->run_count++;

	if (run == 0 || !text_equal(digest->kernel, digest[-1].kernel) ||
	    !text_equal(digest->build, digest[-1].build))
		APPEND(host->eras, host->era_count)->first = run;
	host->eras[host->era_count - 1].end = run + 1;
	host->unordered |= digest->undated;
	for (size_t i = 0; i < digest->figure_count; i++)
		add_figure(host, run, &digest->figures[i]);
}

/* All tracks of all hosts share the chance of a false mark. */
static void mark_steps(struct history *history)
{
	size_t tracks = 0;

	for (size_t i = 0; i < history->host_count; i++)
		tracks += history->hosts[i].track_count;
	for (size_t i = 0; i < history->host_count; i++) {
		struct timeline *const host = &history->hosts[i];

		qsort(host->tracks, host->track_count, sizeof *host->tracks, by_track);
		for (struct track *track = host->tracks; track < host->tracks + host->track_count;
		     track++)
			track->levels = find_levels(track->logarithms, track->count,
						    FALSE_MARK_ALPHA / (double)tracks,
						    host->unordered ? INFINITY : track->rounding);
	}
}

struct history history_of(const char *folder)
{
	struct history history = {0};

	add_folders(&history, folder);
	if (history.digest_count == 0)
		return history;
	qsort(history.digests, history.digest_count, sizeof *history.digests, by_host_and_time);
	drop_copies(&history);
	for (size_t i = 0; i < history.digest_count; i++) {
		const struct digest *const digest = &history.digests[i];

		if (i == 0 || !text_equal(digest->host, digest[-1].host))
			APPEND(history.hosts, history.host_count)->runs = digest;
		add_run(&history.hosts[history.host_count - 1], digest);
	}
	mark_steps(&history);
	return history;
}

void history_free(struct history *history)
{
	for (size_t i = 0; i < history->host_count; i++) {
		for (size_t j = 0; j < history->hosts[i].track_count; j++) {
			free(history->hosts[i].tracks[j].runs);
			free(history->hosts[i].tracks[j].logarithms);
			free(history->hosts[i].tracks[j].levels.items);
		}
		free(history->hosts[i].tracks);
		free(history->hosts[i].eras);
	}
	for (size_t i = 0; i < history->digest_count; i++)
		digest_free(&history->digests[i]);
	free(history->hosts);
	free(history->digests);
	words_free(&history->left_out);
	words_free(&history->errors);
	words_free(&history->copies);
	notes_free(&history->notes);
}

double step_percent(const struct track *track, size_t level)
{
	const double rise = track->levels.items[level].mean - track->levels.items[level - 1].mean;

	return as_percent(unit_is_cost(track->what->unit) ? -rise : rise);
}

size_t step_run(const struct track *track, size_t level)
{
	return track->runs[track->levels.items[level].first];
}

double era_figure(const struct track *track, const struct era *era)
{
	struct moments inside = {0};

	for (size_t i = 0; i < track->count && track->runs[i] < era->end; i++)
		if (track->runs[i] >= era->first)
			moments_add(&inside, track->logarithms[i]);
	return inside.count > 0 ? exp(inside.mean) : NAN;
}

size_t era_of(const struct timeline *host, size_t run)
{
	size_t era = 0;

	while (host->eras[era].end <= run)
		era++;
	return era;
}
