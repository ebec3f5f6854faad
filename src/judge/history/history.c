#include "judge/history/history.h"

#include "base/files.h"
#include "base/text.h"
#include "model/run/run.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Under 1 in 20, since choosing among several steps adds a little. */
static const double FALSE_MARK_ALPHA = 0.04;

static void add_file(struct history *history, const char *path, const struct baseline *baseline)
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
	if (run != NULL && digest_of(run, baseline, &digest, &error)) {
		*APPEND(history->digests, history->digest_count) = digest;
	} else {
		words_add(&history->left_out, path);
		words_add(&history->errors, error.text);
	}
	run_free(run);
}

static void add_failure(struct history *history, const char *path)
{
	words_add(&history->left_out, path);
	words_take(&history->errors,
		   text_format("%s: a host or a boot failed, and left no run", path));
}

/* Links to folders are not followed, since they may form a loop. */
static void add_folders(struct history *history, const char *top, const struct baseline *baseline)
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
				add_file(history, path, baseline);
			else if (text_ends_with(path, FAILURE_SUFFIX))
				add_failure(history, path);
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

/* Machines that were cloned from one image often keep its name. */
static void part_namesakes(struct digest *runs, size_t count)
{
	const char *address = NULL;
	bool has_several = false;

	for (size_t i = 0; i < count; i++) {
		has_several |= address != NULL && runs[i].address != NULL &&
			       !text_equal(address, runs[i].address);
		address = address != NULL ? address : runs[i].address;
	}
	for (size_t i = 0; i < count && has_several; i++) {
		char *const name = runs[i].host;

		if (runs[i].address == NULL)
			continue;
		runs[i].host = text_format("%s (%s)", name, runs[i].address);
		free(name);
	}
}

static size_t host_end(const struct history *history, size_t first)
{
	size_t end = first + 1;

	while (end < history->digest_count &&
	       text_equal(history->digests[end].host, history->digests[first].host))
		end++;
	return end;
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

/* Earlier releases knew the cycles of a multiply on fewer CPUs. Their runs get them from later
 * ones, or the upgrade would look like a step. */
static void share_multiply_cycles(struct history *history)
{
	for (struct digest *later = history->digests + history->digest_count - 1;
	     later > history->digests; later--)
		if (isnan(later[-1].multiply_cycles) && text_equal(later[-1].host, later->host) &&
		    text_equal(later[-1].machine[0], later->machine[0]))
			later[-1].multiply_cycles = later->multiply_cycles;
}

/* All traces of all hosts share the chance of a false mark. */
static void mark_steps(struct history *history)
{
	size_t traces = 0;

	for (size_t i = 0; i < history->host_count; i++)
		for (size_t j = 0; j < history->hosts[i].track_count; j++)
			for (int kind = 0; kind < SHOWN_TRACES; kind++)
				traces += history->hosts[i].tracks[j].traces[kind].count > 0;
	for (size_t i = 0; i < history->host_count && traces > 0; i++)
		timeline_mark_steps(&history->hosts[i], FALSE_MARK_ALPHA / (double)traces);
}

struct history history_of(const char *folder, const struct baseline *baseline, struct error *error)
{
	struct history history = {0};

	add_folders(&history, folder, baseline);
	if (history.digest_count == 0)
		return history;
	qsort(history.digests, history.digest_count, sizeof *history.digests, by_host_and_time);
	for (size_t first = 0, end = 0; first < history.digest_count; first = end) {
		end = host_end(&history, first);
		part_namesakes(history.digests + first, end - first);
	}
	qsort(history.digests, history.digest_count, sizeof *history.digests, by_host_and_time);
	drop_copies(&history);
	share_multiply_cycles(&history);
	for (size_t first = 0; first < history.digest_count; first = host_end(&history, first))
		*APPEND(history.hosts, history.host_count) =
			timeline_of(history.digests + first, host_end(&history, first) - first);
	for (size_t i = 0; i < history.host_count && !error_is_set(error); i++)
		timeline_add_scores(&history.hosts[i], baseline->own_index, error);
	mark_steps(&history);
	return history;
}

void history_free(struct history *history)
{
	for (size_t i = 0; i < history->host_count; i++)
		timeline_free(&history->hosts[i]);
	for (size_t i = 0; i < history->digest_count; i++)
		digest_free(&history->digests[i]);
	free(history->hosts);
	free(history->digests);
	words_free(&history->left_out);
	words_free(&history->errors);
	words_free(&history->copies);
	notes_free(&history->notes);
}
