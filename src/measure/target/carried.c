#include "measure/target/carried.h"

#include "base/files.h"
#include "base/text.h"
#include "measure/target/payload.h"
#include "model/derivations.h"
#include "model/known_tests.h"
#include "model/peers.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LINK_BYTES = 4096 };

/* All of it is held in memory, on both sides. */
#define MOST_BYTES (UINT64_C(1) << 30)

/* By its words alone: a link on the way is no link on the far side. */
static char *from_root(const char *path, const char *folder)
{
	char *const parts = text_format("%s/%s", path[0] == '/' ? "" : folder, path);
	char *const whole = allocate(strlen(parts) + 1, 1);
	char *end = whole;
	char *rest = NULL;

	for (const char *part = strtok_r(parts, "/", &rest); part != NULL;
	     part = strtok_r(NULL, "/", &rest)) {
		if (text_equal(part, "..") && end > whole) {
			end = strrchr(whole, '/');
			*end = '\0';
		} else if (!text_equal(part, ".") && !text_equal(part, "..")) {
			end = stpcpy(stpcpy(end, "/"), part);
		}
	}
	free(parts);
	return whole;
}

static void refuse(const char *path, const char *cause, struct error *error)
{
	error_set(error, "cannot take %s along: %s", path, cause);
}

/* Takes over `path`. */
static void add_entry(struct carried *carried, char *path, const struct stat *entry,
		      struct error *error)
{
	char link[LINK_BYTES] = "";

	if (S_ISLNK(entry->st_mode) && readlink(path, link, sizeof link - 1) < 0)
		refuse(path, strerror(errno), error);
	else if (!S_ISLNK(entry->st_mode) && !S_ISDIR(entry->st_mode) && !S_ISREG(entry->st_mode))
		refuse(path, "it is no file, folder or link", error);
	carried->bytes += (uint64_t)entry->st_size;
	if (carried->bytes > MOST_BYTES)
		refuse(path, "with it, --with has more than 1 GiB", error);
	if (S_ISREG(entry->st_mode) && (entry->st_mode & S_IXUSR) != 0 && !error_is_set(error))
		payload_add_libraries(&carried->libraries, path, error);
	*APPEND(carried->files, carried->count) = (struct carried_file){
		path, entry->st_mode, entry->st_mtime, link[0] != '\0' ? text_copy(link) : NULL};
}

static void add_contents(struct carried *carried, const char *folder, struct error *error)
{
	struct dirent **names = NULL;
	const int count = scandir(folder, &names, NULL, alphasort);

	if (count < 0)
		refuse(folder, strerror(errno), error);
	for (int i = 0; i < count; i++) {
		char *const path = text_format("%s/%s", folder, names[i]->d_name);
		struct stat entry;

		if (text_equal(names[i]->d_name, ".") || text_equal(names[i]->d_name, "..") ||
		    lstat(path, &entry) != 0)
			free(path);
		else
			add_entry(carried, path, &entry, error);
		free(names[i]);
	}
	free(names);
}

static bool leads_to_named(const struct carried *carried, const char *path)
{
	for (size_t i = 0; i < carried->named.count; i++) {
		const char *const named = carried->named.list[i];

		if (text_starts_with(named, path) &&
		    (named[strlen(path)] == '/' || named[strlen(path)] == '\0'))
			return true;
	}
	return false;
}

/* What was named through a link takes its place. Otherwise it would be written through that link,
 * which on the far side may lead anywhere. */
static void drop_links_on_the_way(struct carried *carried)
{
	size_t kept = 0;

	for (size_t i = 0; i < carried->count; i++) {
		const struct carried_file file = carried->files[i];

		if (file.link == NULL || !leads_to_named(carried, file.path)) {
			carried->files[kept++] = file;
			continue;
		}
		free(file.path);
		free(file.link);
	}
	carried->count = kept;
}

static void add_named(struct carried *carried, char *path, struct error *error)
{
	size_t next = carried->count;
	struct stat entry;

	if (stat(path, &entry) != 0 || strchr(path, '\n') != NULL) {
		refuse(path,
		       strchr(path, '\n') != NULL ? "its path holds a newline" : strerror(errno),
		       error);
		free(path);
		return;
	}
	if (S_ISREG(entry.st_mode) && (entry.st_mode & S_IXUSR) != 0)
		words_take_once(&carried->program_folders,
				text_format("%.*s", (int)(path_last_part(path) - path), path));
	words_add(&carried->named, path);
	add_entry(carried, path, &entry, error);
	for (; next < carried->count && !error_is_set(error); next++)
		if (S_ISDIR(carried->files[next].mode))
			add_contents(carried, carried->files[next].path, error);
	drop_links_on_the_way(carried);
}

void carried_add(struct carried *carried, const char *word, struct error *error)
{
	char *const here = realpath(".", NULL);
	char *const program =
		access(word, F_OK) != 0 ? find_program(word, environment_text("PATH")) : NULL;

	if (here == NULL && word[0] != '/')
		refuse(word, strerror(errno), error);
	else
		add_named(carried, from_root(program != NULL ? program : word, here), error);
	free(program);
	free(here);
}

/* A count may run it as threads too. */
static void add_peer(struct carried *carried, const char *test, struct error *error)
{
	for (int in_threads = 0; in_threads <= peer_has_threads(test); in_threads++) {
		char *const path = peer_program(test, in_threads, &(struct error){0});

		if (path != NULL && !words_have(&carried->named, path))
			add_named(carried, path, error);
		else
			free(path);
	}
}

struct carried carried_of(const struct settings *settings, struct error *error)
{
	struct carried carried = {.folder =
					  settings->carried_count > 0 ? realpath(".", NULL) : NULL};

	if (carried.folder != NULL && strchr(carried.folder, '\n') != NULL)
		refuse(carried.folder, "its path holds a newline", error);
	for (size_t i = 0; i < settings->carried_count; i++)
		carried_add(&carried, settings->carried[i], error);
	for (size_t i = 0; i < settings->name_count; i++)
		if (is_peer_test(settings->names[i]))
			add_peer(&carried, settings->names[i], error);
	for (size_t i = 0; settings->unixbench != NULL && i < KNOWN_TEST_COUNT; i++)
		if (text_equal(KNOWN_TESTS[i].suite, COMPILER_SUITE))
			add_named(&carried,
				  text_format("%s/%s", settings->unixbench, KNOWN_TESTS[i].name),
				  error);
	return carried;
}

void carried_free(struct carried *carried)
{
	for (size_t i = 0; i < carried->count; i++) {
		free(carried->files[i].path);
		free(carried->files[i].link);
	}
	free(carried->files);
	words_free(&carried->named);
	words_free(&carried->libraries);
	words_free(&carried->program_folders);
	free(carried->folder);
}
