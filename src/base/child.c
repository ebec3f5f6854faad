#include "base/child.h"

#include "base/io.h"
#include "base/signals.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): not in every libc's headers */

static _Noreturn void become(const struct child_plan *plan, int error_pipe)
{
	signals_restore_defaults();
	if (plan->prepare != NULL)
		plan->prepare();
	if (plan->environment != NULL)
		environ = (char **)plan->environment;
	if (dup2(plan->input, STDIN_FILENO) >= 0 && dup2(plan->output, STDOUT_FILENO) >= 0)
		execvp(plan->words[0], (char *const *)plan->words);

	const int error = errno;

	write_all(error_pipe, &error, sizeof error);
	_exit(127);
}

pid_t child_start(const struct child_plan *plan, char cause[CAUSE_BYTES])
{
	int error_pipe[2];

	if (!open_pipe(error_pipe)) {
		cause_of_error(cause, "pipe", errno);
		return -1;
	}

	const pid_t child = fork();
	int error = errno;

	if (child == 0)
		become(plan, error_pipe[1]);
	close(error_pipe[1]);

	/* A successful exec closes the pipe with nothing written. */
	const bool failed = child < 0 || read_all(error_pipe[0], &error, sizeof error);

	close(error_pipe[0]);
	if (!failed)
		return child;
	if (child > 0)
		child_wait(child);
	cause_of_error(cause, child < 0 ? "fork" : plan->words[0], error);
	errno = error;
	return -1;
}

int child_wait(pid_t child)
{
	int status = 0;

	while (waitpid(child, &status, 0) < 0 && errno == EINTR)
		continue;
	return status;
}
