/* What kindex and kindex-measure both need as programs. */
#include "cli/command.h"

#include "base/base.h"
#include "base/io.h"
#include "base/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void startup(void)
{
	const int output_flags = fcntl(STDOUT_FILENO, F_GETFL);

	occupy_standard_descriptors();
	signals_normalise();
	if (output_flags < 0 || (output_flags & O_ACCMODE) == O_RDONLY)
		die("standard output is closed");
}

void open_side(struct side *side, const struct target *target, const struct settings *settings)
{
	struct error error = {0};

	if (side_open(side, target, settings, &error))
		return;
	die_on(&error);
	exit(EXIT_TROUBLE);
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
