#include "base/child.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/io.h"
#include "base/number.h"
#include "base/platform/platform.h"
#include "base/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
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
	if (plan->errors > 0)
		dup2(plan->errors, STDERR_FILENO);
	for (size_t i = 0; i < MOST_INHERITED; i++)
		if (plan->inherited[i] > 0)
			fcntl(plan->inherited[i], F_SETFD, 0);

	const int input =
		plan->input == NO_INPUT ? open("/dev/null", O_RDONLY | O_CLOEXEC) : plan->input;

	if ((plan->folder == NULL || chdir(plan->folder) == 0) && dup2(input, STDIN_FILENO) >= 0 &&
	    dup2(plan->output, STDOUT_FILENO) >= 0)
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

int child_capture(struct child_plan plan, int *status, char cause[CAUSE_BYTES], struct error *error)
{
	cause[0] = '\0';
	plan.output = open_scratch_file(error);

	const pid_t child = plan.output >= 0 ? child_start(&plan, cause) : -1;
	const int number = errno;

	if (child < 0) {
		close_once(&plan.output);
		errno = number;
		return -1;
	}
	*status = child_wait(child);
	lseek(plan.output, 0, SEEK_SET);
	return plan.output;
}

void lead_own_group(void)
{
	setpgid(0, 0);
}

void lead_own_group_and_die_with_parent(void)
{
	lead_own_group();
	platform_die_with_parent();
}

pid_t with_own_group(pid_t process)
{
	return getpgid(process) == process ? -process : process;
}

int child_wait(pid_t child)
{
	int status = 0;

	while (waitpid(child, &status, 0) < 0 && errno == EINTR)
		continue;
	return status;
}

int child_wait_or_end(pid_t child)
{
	int status = 0;

	while (waitpid(child, &status, WNOHANG) == 0) {
		if (interrupted()) {
			kill(with_own_group(child), SIGTERM);
			return child_wait(child);
		}
		clock_sleep_until(clock_now_ns() + 20 * NS_PER_MS);
	}
	return status;
}
