/* Where a command prints. Trouble ends the program with the path and the cause. */
#include "cli/commands.h"

#include "model/destination.h"
#include "render/words.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static FILE *open_output(const char *path)
{
	FILE *const stream = fopen(path, "w");

	if (stream == NULL)
		die("cannot write %s: %s", path, strerror(errno));
	return stream;
}

void flush_output(FILE *stream, const char *name)
{
	if (fflush(stream) != 0 || ferror(stream))
		die("cannot write %s: %s", name, strerror(errno));
}

void close_output(FILE *stream, const char *name)
{
	flush_output(stream, name);
	if (fclose(stream) != 0)
		die("cannot write %s: %s", name, strerror(errno));
}

FILE *open_report_file(const char *path)
{
	struct error error = {0};
	struct stat named;

	if (stat(path, &named) == 0 && S_ISREG(named.st_mode))
		move_aside(path, &error);
	die_on(&error);
	return open_output(path);
}

void complain_of(const struct notes *notes, const char *prefix)
{
	struct words sentences = notes_words(notes);

	for (size_t i = 0; i < sentences.count; i++)
		complain("%s%s", prefix, sentences.list[i]);
	words_free(&sentences);
}
