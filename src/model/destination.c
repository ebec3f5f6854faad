#include "model/destination.h"

#include "base/base.h"
#include "base/files.h"
#include "base/io.h"
#include "base/text.h"
#include "model/run/run.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { OPEN_FLAGS = O_WRONLY | O_CREAT | O_CLOEXEC, FILE_MODE = 0666, FOLDER_MODE = 0777 };
enum { DATE_BYTES = 32 };

static const struct destination NOWHERE = {.descriptor = -1};

/* The files that this program has opened. */
static struct words in_use;

/* A full disk or an early end must leave nothing that passes for a run. */
static void remove_if_empty(const char *path)
{
	struct stat file;

	if (lstat(path, &file) == 0 && S_ISREG(file.st_mode) && file.st_size == 0)
		unlink(path);
}

static void remove_empty_files(void)
{
	for (size_t i = 0; i < in_use.count; i++)
		remove_if_empty(in_use.list[i]);
	words_free(&in_use);
}

static struct destination claimed(struct destination destination)
{
	if (destination.descriptor < 0)
		return destination;
	if (in_use.count == 0)
		atexit(remove_empty_files);
	words_add(&in_use, destination.run_file);
	return destination;
}

static struct destination destination_at(const char *path, int descriptor)
{
	struct destination destination = {text_copy(path), text_copy(path), descriptor};

	if (text_ends_with(path, RUN_SUFFIX))
		*strrchr(destination.stem, '.') = '\0';
	return destination;
}

/* False only if another process holds the file: some file systems have no locks. */
static bool take_lock(int descriptor)
{
	struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};

	return fcntl(descriptor, F_SETLK, &lock) == 0 || (errno != EACCES && errno != EAGAIN);
}

static char *name_for_files(const char *host)
{
	char *const name = text_format("%.64s", host != NULL && *host != '\0' ? host : "unknown");

	for (char *letter = name; *letter != '\0'; letter++)
		if (!isalnum((unsigned char)*letter) &&
		    (letter == name || strchr(".-", *letter) == NULL))
			*letter = '_';
	return name;
}

static void write_today(char date[DATE_BYTES])
{
	const time_t now = time(NULL);
	struct tm local;

	if (localtime_r(&now, &local) != NULL)
		strftime(date, DATE_BYTES, "%Y-%m-%d", &local);
}

char *destination_folder(const char *parent, const char *stem, struct error *error)
{
	char date[DATE_BYTES] = "";

	write_today(date);
	make_folder(parent, error);
	for (uint64_t number = 1; !error_is_set(error); number++) {
		char *const path = text_format("%s/%s-%s-%02" PRIu64, parent, stem, date, number);

		if (mkdir(path, FOLDER_MODE) == 0)
			return path;
		if (errno != EEXIST)
			error_set(error,
				  "cannot create the folder %s: %s (UB_RESULTDIR names another)",
				  path, strerror(errno));
		free(path);
	}
	return NULL;
}

/* Takes over `name`. The number is the first free one above `*number`. */
static struct destination first_free(const char *folder, char *name, uint64_t *number,
				     struct error *error)
{
	struct destination destination = NOWHERE;

	make_folder(folder, error);
	while (destination.descriptor < 0 && !error_is_set(error)) {
		char *const path =
			text_format("%s/%s-%02" PRIu64 RUN_SUFFIX, folder, name, ++*number);

		destination = destination_at(path, -1);
		free(path);
		if (access(destination.stem, F_OK) != 0) {
			destination.descriptor =
				open(destination.run_file, OPEN_FLAGS | O_EXCL, FILE_MODE);
			if (destination.descriptor < 0 && errno != EEXIST)
				error_set(error,
					  "cannot write in the results folder %s: %s (UB_RESULTDIR "
					  "names another)",
					  folder, strerror(errno));
		}
		if (destination.descriptor < 0 || !take_lock(destination.descriptor))
			destination_free(&destination);
	}
	free(name);
	return claimed(destination);
}

struct destination destination_numbered(const char *folder, const char *host, struct error *error)
{
	char *const name = name_for_files(host);
	char date[DATE_BYTES] = "";
	uint64_t number = 0;

	write_today(date);

	char *const dated = text_format("%s-%s", name, date);

	free(name);
	return first_free(folder, dated, &number, error);
}

struct destination destination_after(const char *folder, const char *source, uint64_t *number,
				     struct error *error)
{
	char *const name = name_for_files(path_last_part(source));
	char *const suffix = strrchr(name, '.');

	if (suffix != NULL && isalpha((unsigned char)suffix[1]))
		*suffix = '\0';
	return first_free(folder, name, number, error);
}

bool move_aside(const char *path, struct error *error)
{
	for (uint64_t number = 1;; number++) {
		char *const aside = text_format("%s.old-%" PRIu64, path, number);
		const bool is_free = access(aside, F_OK) != 0;

		if (is_free && rename(path, aside) != 0)
			error_set(error, "cannot move %s to %s: %s", path, aside, strerror(errno));
		free(aside);
		if (is_free)
			return !error_is_set(error);
	}
}

/* Whether `descriptor` is the empty file at `path`, and ours. A full one moves aside. */
static bool claim(int descriptor, const char *path, struct error *error)
{
	struct stat named;
	struct stat opened;

	if (descriptor < 0 || fstat(descriptor, &opened) != 0)
		return FAIL(error, "cannot write %s: %s", path, strerror(errno));
	if (!take_lock(descriptor))
		return FAIL(error, "another run is writing %s (choose another name)", path);
	/* Another run may have moved the file between the open and the lock. */
	if (stat(path, &named) != 0 || named.st_ino != opened.st_ino)
		return false;
	if (named.st_size == 0)
		return true;
	if (lstat(path, &named) == 0 && S_ISLNK(named.st_mode))
		return FAIL(error, "%s is a link to a file that is not empty (choose another name)",
			    path);
	move_aside(path, error);
	return false;
}

struct destination destination_named(const char *path, struct error *error)
{
	struct stat named;

	/* The report is made by reading the file back. */
	if (stat(path, &named) == 0 && !S_ISREG(named.st_mode))
		error_set(error, "cannot write %s: a run file must be a regular file", path);
	while (!error_is_set(error)) {
		int descriptor = open(path, OPEN_FLAGS, FILE_MODE);

		if (claim(descriptor, path, error))
			return claimed(destination_at(path, descriptor));
		close_once(&descriptor);
	}
	return NOWHERE;
}

void destination_drop_if_useless(const struct destination *destination)
{
	struct run *const run = run_read(destination->run_file, NULL, &(struct error){0});
	bool has_samples = false;

	for (size_t i = 0; run != NULL && i < run->section_count; i++)
		for (size_t j = 0; j < run->test_count; j++)
			has_samples |= run->sections[i].series[j].sample_count > 0;
	if (!has_samples)
		unlink(destination->run_file);
	run_free(run);
}

void destination_free(struct destination *destination)
{
	if (destination->descriptor >= 0)
		close(destination->descriptor);
	free(destination->run_file);
	free(destination->stem);
	*destination = NOWHERE;
}
