/* A new process takes the task list's lock to lead a session. */
#include "call.h"

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		const pid_t child = must(fork(), "fork");

		if (child == 0)
			_exit(setsid() < 0);
		must_reap(child, "the child that calls setsid");
	}
}

const struct loop LOOP = {
	.name = "session",
	.label = "New Session",
	.summary = "fork a child that calls setsid and exits",
	.version = 1,
	CALLS_SUITE,
	.slice_ms = 25,
	.counted_loops = 100,
	.counted_margin_permille = 40,
	.run = run,
};
