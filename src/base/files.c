#include "base/files.h"

#include "base/base.h"
#include "base/cause.h"
#include "base/io.h"
#include "base/platform/platform.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

const char *environment_text(const char *name)
{
	const char *const value = getenv(name);

	return value != NULL && *value != '\0' ? value : NULL;
}

const char *path_last_part(const char *path)
{
	const char *const slash = strrchr(path, '/');

	return slash != NULL ? slash + 1 : path;
}

char *path_from(const char *folder, const char *path)
{
	return path[0] == '/' ? text_copy(path) : text_format("%s/%s", folder, path);
}

char *path_resolved(const char *path)
{
	char *const head = text_copy(path);
	char *real = realpath(head, NULL);
	const char *tail = "";

	for (char *slash = strrchr(head, '/'); real == NULL && slash != NULL;
	     slash = strrchr(head, '/')) {
		*slash = '\0';
		tail = path + (slash - head);
		real = realpath(slash > head ? head : "/", NULL);
	}

	char *const whole = real != NULL && strstr(tail, "/..") == NULL
				    ? text_format("%s%s", real, tail)
				    : NULL;

	free(real);
	free(head);
	return whole;
}

bool make_folder(const char *path, struct error *error)
{
	char *const partial = text_format("%s/", path);
	bool made = true;

	for (char *slash = strchr(partial + 1, '/'); made && slash != NULL;
	     slash = strchr(slash + 1, '/')) {
		*slash = '\0';

		const int cause = mkdir(partial, 0777) == 0 ? 0 : errno;

		if (cause != 0 && access(partial, F_OK) != 0)
			made = FAIL(error, "cannot create the folder %s: %s", partial,
				    strerror(cause));
		*slash = '/';
	}
	free(partial);
	return made;
}

bool is_empty_file(const char *path)
{
	struct stat file;

	return stat(path, &file) == 0 && S_ISREG(file.st_mode) && file.st_size == 0;
}

bool is_folder(const char *path)
{
	struct stat named;

	return stat(path, &named) == 0 && S_ISDIR(named.st_mode);
}

char *find_program(const char *name, const char *folders)
{
	if (strchr(name, '/') != NULL)
		return access(name, X_OK) == 0 ? text_copy(name) : NULL;
	while (folders != NULL && *folders != '\0') {
		const size_t length = strcspn(folders, ":");
		char *const path = text_format("%.*s/%s", (int)length, folders, name);

		if (access(path, X_OK) == 0 && !is_folder(path))
			return path;
		free(path);
		folders += length + (folders[length] == ':');
	}
	return NULL;
}

bool folder_names(const char *folder, struct words *names)
{
	struct dirent **entries = NULL;
	const int count = scandir(folder, &entries, NULL, alphasort);

	if (count < 0)
		return false;
	for (int i = 0; i < count; i++) {
		if (entries[i]->d_name[0] != '.')
			words_add(names, entries[i]->d_name);
		free(entries[i]);
	}
	free(entries);
	return true;
}

const char *scratch_folder(void)
{
	if (environment_text("UB_TMPDIR") != NULL)
		return environment_text("UB_TMPDIR");
	return environment_text("TMPDIR") != NULL ? environment_text("TMPDIR") : "/tmp";
}

int open_scratch_file(struct error *error)
{
	char cause[CAUSE_BYTES];

	if (environment_text("UB_TMPDIR") != NULL && !make_folder(scratch_folder(), error))
		return -1;

	const int descriptor = platform_open_nameless(scratch_folder());

	if (descriptor >= 0) {
		fcntl(descriptor, F_SETFD, FD_CLOEXEC);
		return descriptor;
	}
	cause_of_error(cause, "cannot create a temporary file", errno);
	error_set(error, "%s: %s (UB_TMPDIR names another folder)", scratch_folder(), cause);
	return -1;
}

int scratch_file_with(const void *data, size_t size, struct error *error)
{
	int descriptor = open_scratch_file(error);

	if (descriptor >= 0 &&
	    (!write_all(descriptor, data, size) || lseek(descriptor, 0, SEEK_SET) != 0)) {
		error_set(error,
			  "cannot write a temporary file: %s (UB_TMPDIR names another folder)",
			  strerror(errno));
		close_once(&descriptor);
	}
	return descriptor;
}

bool copy_to_stream(int descriptor, FILE *out)
{
	char block[16384];
	ssize_t size = 0;

	for (off_t done = 0; (size = pread(descriptor, block, sizeof block, done)) > 0;
	     done += size)
		fwrite(block, 1, (size_t)size, out);
	return size == 0;
}

void raise_descriptor_limit(void)
{
	struct rlimit limit;

	if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
		limit.rlim_cur = limit.rlim_max;
		setrlimit(RLIMIT_NOFILE, &limit);
	}
}
