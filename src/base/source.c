#include "base/source.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct source *source_open(const char *path, uint64_t max_bytes, struct error *error)
{
	const int descriptor = open(path, O_RDONLY | O_CLOEXEC);

	if (descriptor < 0)
		error_set(error, "%s: %s", path, strerror(errno));
	return source_from(descriptor, path, max_bytes, error);
}

static void refuse_size(const struct source *source)
{
	source_refuse(source, "the file is over the limit of %" PRIu64 " MiB",
		      source->max_bytes >> 20);
}

struct source *source_from(int descriptor, const char *path, uint64_t max_bytes,
			   struct error *error)
{
	if (descriptor < 0)
		return NULL;

	struct source *const source = allocate(1, sizeof *source);
	struct stat file;

	source->path = path;
	source->error = error;
	source->max_bytes = max_bytes;
	source->reader.descriptor = descriptor;
	if (fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode) &&
	    (uint64_t)file.st_size > max_bytes)
		refuse_size(source);
	return source;
}

void source_close(struct source *source)
{
	if (source != NULL)
		close(source->reader.descriptor);
	free(source);
}

static void drop_byte_order_mark(struct source *source)
{
	static const char MARK[] = "\xef\xbb\xbf";
	struct line *const line = &source->line;

	if (text_starts_with(line->text, "\xff\xfe") || text_starts_with(line->text, "\xfe\xff"))
		source_refuse(source, "this is UTF-16 (save it as UTF-8 or ASCII)");
	if (text_starts_with(line->text, MARK)) {
		line->text += strlen(MARK);
		line->length -= strlen(MARK);
	}
}

bool source_next(struct source *source)
{
	const bool found =
		!error_is_set(source->error) && lines_next(&source->reader, &source->line);

	if (source->reader.error != 0)
		error_set(source->error, "%s: %s", source->path, strerror(source->reader.error));
	if (source->reader.bytes > source->max_bytes)
		refuse_size(source);
	if (found && source->reader.number == 1)
		drop_byte_order_mark(source);
	return found && !error_is_set(source->error);
}

_Static_assert(LINE_MAX_BYTES == 16384, "the message below states the limit");

const char *source_flaw(const struct source *source)
{
	if (strlen(source->line.text) != source->line.length)
		return "a NUL byte: this is not text";
	return source->line.too_long ? "the line is over the limit of 16384 bytes" : NULL;
}

bool source_require_text(const struct source *source)
{
	if (source_flaw(source) != NULL)
		source_refuse(source, "%s", source_flaw(source));
	return source_flaw(source) == NULL;
}

void source_refuse(const struct source *source, const char *format, ...)
{
	char problem[512];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(problem, sizeof problem, format, arguments);
	va_end(arguments);
	error_set(source->error, "%s:%" PRIu64 ": %s", source->path,
		  source->reader.number > 0 ? source->reader.number : 1, problem);
}
