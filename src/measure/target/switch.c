#include "measure/target/switch.h"

#include "base/base.h"
#include "base/child.h"
#include "base/clock.h"
#include "base/io.h"
#include "base/number.h"
#include "base/signals.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* For deferred work, such as RCU grace periods and code patching, to end. */
#define SETTLE_NS (250 * NS_PER_MS)
#define WAIT_STEP_NS NS_PER_MS

/* There is one machine, so there is one of each. `current` is NULL after a switch that failed. */
static const struct target *current;
static const struct target *home;
static uint64_t home_timeout_ns;

static void ignore_interruptions(void)
{
	signal_set(SIGINT, SIG_IGN);
	signal_set(SIGQUIT, SIG_IGN);
	signal_set(SIGHUP, SIG_IGN);
}

/* Ctrl-C does not cut it short: what it had started could take effect after the way back. */
static char *await_command(pid_t child, uint64_t timeout_ns)
{
	char cause[CAUSE_BYTES];
	int status = 0;

	for (uint64_t waited_ns = 0; waitpid(child, &status, WNOHANG) == 0;
	     waited_ns += WAIT_STEP_NS) {
		if (waited_ns > timeout_ns) {
			if (kill(child, SIGKILL) == 0)
				child_wait(child);
			return text_copy("it did not finish, and what it started may still be "
					 "running (if it is only slow, raise --timeout)");
		}
		clock_sleep_until(clock_now_ns() + WAIT_STEP_NS);
	}
	cause_of_exit(cause, "it", status);
	return status != 0 ? text_copy(cause) : NULL;
}

static char *run_command(const struct target *target, uint64_t timeout_ns, bool interruptible)
{
	int no_input[2];
	char cause[CAUSE_BYTES];
	pid_t child = -1;

	current = NULL;
	if (open_pipe(no_input)) {
		/* Its output goes to standard error, since standard output is the report's. */
		const struct child_plan plan = {.words = (const char *const *)target->command.list,
						.input = no_input[0],
						.output = STDERR_FILENO,
						.prepare = interruptible ? NULL
									 : ignore_interruptions};

		close(no_input[1]);
		child = child_start(&plan, cause);
		close(no_input[0]);
	} else {
		cause_of_error(cause, "pipe", errno);
	}

	char *const trouble = child < 0 ? text_copy(cause) : await_command(child, timeout_ns);
	char *const failure =
		trouble != NULL ? text_format("%s failed: %s", target->name, trouble) : NULL;

	free(trouble);
	if (failure == NULL)
		current = target;
	return failure;
}

char *switch_to(const struct target *target, uint64_t timeout_ns)
{
	if (target->kind != TARGET_SWITCH || target == current)
		return NULL;

	char *const failure = run_command(target, timeout_ns, true);

	if (failure == NULL)
		clock_sleep_until(clock_now_ns() + SETTLE_NS);
	return failure;
}

bool switch_home(void)
{
	const struct target *const target = home;

	home = NULL;
	if (target == NULL || target->kind != TARGET_SWITCH || target == current)
		return true;

	char *const failure = run_command(target, home_timeout_ns, false);

	if (failure == NULL)
		return true;
	complain("the machine may not be as side A sets it: %s", failure);
	free(failure);
	return false;
}

static void switch_home_at_exit(void)
{
	switch_home();
}

void switch_set_home(const struct target *target, uint64_t timeout_ns)
{
	home = target;
	home_timeout_ns = timeout_ns;
	atexit(switch_home_at_exit);
}
