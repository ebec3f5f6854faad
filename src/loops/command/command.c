/* The user's own workload, in the user's environment. One loop is one run of it. */
#include "base/files.h"
#include "harness/workload.h"
#include "model/loop_protocol.h"

/* Below this, rounding to whole operations would move a count. */
enum { FEWEST_TO_ROUND = 1000 };

static void run_in_shell(const char *option, const char *text)
{
	workload_run((const char *const[]){"/bin/sh", "-c", "--", text, NULL}, option);
}

static void set_up(void)
{
	if (environment_text(COMMAND_VARIABLE) == NULL)
		loop_fail("it needs --command");
	if (environment_text(PREPARE_VARIABLE) != NULL) {
		workload_prepare();
		run_in_shell("--prepare", environment_text(PREPARE_VARIABLE));
	}
	workload_prepare();
}

static void run(uint64_t loops)
{
	while (loops-- > 0)
		run_in_shell("--command", environment_text(COMMAND_VARIABLE));
}

static double work_done(uint64_t ns)
{
	const char *const pattern = environment_text(OPS_VARIABLE);
	const double operations =
		pattern != NULL ? workload_figure(pattern, FIGURE_AS_WORDED, ns, "--ops") : 0;
	const double whole = (double)(uint64_t)operations;

	if (loop_is_apart() && whole != operations && operations < FEWEST_TO_ROUND)
		loop_fail("a count needs --ops to find a whole number of operations");
	return loop_is_apart() ? whole : operations;
}

const struct loop LOOP = {
	.name = "command",
	.suite = "command",
	.label = "Command: Real Time",
	.unit = "s",
	.unsliced = true,
	.samples = 3,
	.summary = "one run of --command",
	.tools = "/bin/sh",
	.version = 1,
	.set_up = set_up,
	.run = run,
	.work_done = work_done,
};
