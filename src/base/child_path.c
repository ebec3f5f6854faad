#include "base/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct words copies;

static void remove_copies(void)
{
	for (size_t i = 0; i < copies.count; i++)
		unlink(copies.list[i]);
	words_free(&copies);
}

char *path_for_child(int descriptor, struct error *error)
{
	char *path = text_format("/dev/fd/%d", descriptor);

	if (descriptor < 0 || access(path, R_OK) == 0)
		return path;
	free(path);
	path = text_format("%s/kindex.XXXXXX", scratch_folder());

	const int copy = mkstemp(path);
	FILE *const file = copy >= 0 ? fdopen(copy, "w") : NULL;

	if (file != NULL && copies.count == 0)
		atexit(remove_copies);
	if (file != NULL)
		words_add(&copies, path);

	const bool is_copied = file != NULL && copy_to_stream(descriptor, file);

	if (file == NULL || fclose(file) != 0 || !is_copied)
		error_set(error, "cannot write %s: %s", path, strerror(errno));
	return path;
}
