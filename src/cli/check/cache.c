#include "cli/check/check.h"

#include "base/child.h"
#include "base/files.h"
#include "base/number.h"
#include "base/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* The last few are at work: a tree, two kernels and their counts. */
enum { MOST_GIB = 8, ENTRIES_IN_USE = 6 };

void run_tool(const char *const *words)
{
	char cause[CAUSE_BYTES];
	const pid_t child = child_start(&(struct child_plan){words, .input = NO_INPUT, .output = 2,
							     .prepare = lead_own_group},
					cause);
	const int status = child >= 0 ? child_wait(child) : 0;

	if (status != 0)
		cause_of_exit(cause, words[0], status);
	if (child < 0 || status != 0)
		die("%s", cause);
}

char *cache_entry(const struct check *check, const char *kind, uint64_t digest)
{
	char *const path = text_format("%s/%s-%016" PRIx64, check->cache, kind, digest);

	utimensat(AT_FDCWD, path, NULL, 0);
	return path;
}

void cache_lock(const struct check *check)
{
	char *const path = path_from(check->cache, ".lock");
	const int lock = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);

	for (bool has_waited = false; fcntl(lock, F_SETLK, &(struct flock){.l_type = F_WRLCK}) != 0;
	     has_waited = true) {
		if (errno != EACCES && errno != EAGAIN)
			die("cannot lock %s: %s", path,
			    lock < 0 ? "it cannot be written" : strerror(errno));
		if (!has_waited && !check->job->settings.quiet)
			fprintf(stderr, "Waiting for another check to end...\n");
		pause_for(200 * NS_PER_MS);
		if (interrupted())
			die("interrupted while waiting for another check");
	}
	free(path);
}

char *cache_draft(const struct check *check)
{
	char *const draft = path_from(check->cache, "draft");
	struct error error = {0};

	run_tool((const char *const[]){"rm", "-rf", draft, NULL});
	make_folder(draft, &error);
	die_on(&error);
	return draft;
}

void cache_publish(const struct check *check, const char *entry)
{
	char *const draft = path_from(check->cache, "draft");

	run_tool((const char *const[]){"rm", "-rf", entry, NULL});
	if (rename(draft, entry) != 0)
		die("cannot write %s: %s", entry, strerror(errno));
	free(draft);
}

struct entry {
	const char *path;
	uint64_t kib;
	time_t used;
};

static int last_used_first(const void *left, const void *right)
{
	const time_t first = ((const struct entry *)left)->used;
	const time_t second = ((const struct entry *)right)->used;

	return (first < second) - (first > second);
}

/* A line "KIB<tab>PATH" for each entry. */
static struct words measure_entries(const char *cache)
{
	struct error error = {0};
	char cause[CAUSE_BYTES];
	int status = 0;
	struct source *const sizes = source_from(
		child_capture(
			(struct child_plan){
				(const char *const[]){"sh", "-c", "du -sk \"$0\"/*", cache, NULL},
				.input = NO_INPUT, .prepare = lead_own_group},
			&status, cause, &error),
		"du's output", UINT64_MAX, &error);
	struct words lines = {0};

	while (sizes != NULL && source_next(sizes))
		words_add(&lines, sizes->line.text);
	source_close(sizes);
	return lines;
}

void cache_trim(const struct check *check)
{
	struct words lines = measure_entries(check->cache);
	struct entry *const entries = allocate(lines.count + 1, sizeof *entries);
	char *const draft = path_from(check->cache, "draft");
	size_t count = 0;
	uint64_t kib = 0;

	for (size_t i = 0; i < lines.count; i++) {
		const char *const path = strchr(lines.list[i], '/');
		struct stat folder;

		if (path != NULL && stat(path, &folder) == 0)
			entries[count++] = (struct entry){path, strtoull(lines.list[i], NULL, 10),
							  folder.st_mtime};
	}
	qsort(entries, count, sizeof *entries, last_used_first);
	for (size_t i = 0; i < count; i++) {
		kib += entries[i].kib;
		/* Half an entry must never pass for a whole one. */
		if (i >= ENTRIES_IN_USE && kib > (uint64_t)MOST_GIB << 20) {
			run_tool((const char *const[]){"rm", "-rf", draft, NULL});
			rename(entries[i].path, draft);
		}
	}
	run_tool((const char *const[]){"rm", "-rf", draft, NULL});
	free(draft);
	free(entries);
	words_free(&lines);
}
