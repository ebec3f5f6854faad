/* The target switch:, one machine that a command turns into one side or the other. */
#include "measure/target/target.h"

#include "base/base.h"
#include "base/child.h"
#include "base/clock.h"
#include "base/keeper.h"
#include "base/number.h"
#include "base/signals.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* For deferred work, such as RCU grace periods and code patching, to end. */
#define SETTLE_NS (250 * NS_PER_MS)
#define WAIT_STEP_NS NS_PER_MS

/* There is one machine, so there is one of these. It is NULL after a switch that failed. */
static const struct target *current;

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
			if (kill(child, SIGTERM) == 0)
				child_wait(child);
			return text_copy("it did not finish (if it is only slow, raise --timeout)");
		}
		clock_sleep_until(clock_now_ns() + WAIT_STEP_NS);
	}
	cause_of_exit(cause, "it", status);
	return status != 0 ? text_copy(cause) : NULL;
}

static char *run_command(const struct target *target, uint64_t timeout_ns, bool interruptible)
{
	/* Its output goes to standard error, since standard output is the report's. */
	struct child_plan plan = {.words = (const char *const *)target->operands.list,
				  .input = NO_INPUT,
				  .output = STDERR_FILENO,
				  .prepare = interruptible ? NULL : ignore_interruptions};
	char cause[CAUSE_BYTES];

	current = NULL;
	give_keeper(&plan, LEFTOVERS_STAY);

	const pid_t child = child_start(&plan, cause);
	char *const trouble = child < 0 ? text_copy(cause) : await_command(child, timeout_ns);
	char *const failure =
		trouble != NULL ? text_format("%s failed: %s", target->name, trouble) : NULL;

	free(trouble);
	if (failure == NULL)
		current = target;
	return failure;
}

static char *enter(const struct target *target, uint64_t timeout_ns)
{
	if (target == current)
		return NULL;

	char *const failure = run_command(target, timeout_ns, true);

	if (failure == NULL)
		clock_sleep_until(clock_now_ns() + SETTLE_NS);
	return failure;
}

static char *restore(const struct target *target, uint64_t timeout_ns)
{
	return target == current ? NULL : run_command(target, timeout_ns, false);
}

const struct target_kind SWITCH_TARGET = {
	.prefix = "switch:",
	.operand = "COMMAND",
	.needs = "a command",
	.help = "this machine, after a command that changes it",
	.start = start_agent_here,
	.enter = enter,
	.restore = restore,
};
