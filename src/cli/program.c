/* What kindex and kindex-measure both need as programs. */
#include "cli/command.h"

#include "base/base.h"
#include "base/io.h"
#include "base/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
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

bool reader_may_leave;

static bool has_reader_left(void)
{
	struct pollfd output = {.fd = STDOUT_FILENO, .events = POLLOUT};

	return poll(&output, 1, 0) > 0 && (output.revents & (POLLERR | POLLHUP)) != 0;
}

void flush_output(FILE *stream, const char *name)
{
	if (fflush(stream) == 0 && !ferror(stream))
		return;

	const int error = errno;

	if (stream == stdout && reader_may_leave && has_reader_left()) {
		signal_set(SIGPIPE, SIG_DFL);
		raise(SIGPIPE);
	}
	die("cannot write %s: %s", name, strerror(error));
}

void close_output(FILE *stream, const char *name)
{
	flush_output(stream, name);
	if (fclose(stream) != 0)
		die("cannot write %s: %s", name, strerror(errno));
}
