/* A new process takes the task list's lock to lead a session. */
#include "call.h"

#include <sys/wait.h>

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		const pid_t child = must(fork(), "fork");
		siginfo_t end = {0};

		if (child == 0)
			_exit(setsid() < 0);
		must(waitid(P_PID, (id_t)child, &end, WEXITED), "waitid");
		if (end.si_code != CLD_EXITED || end.si_status != 0)
			loop_fail("the child could not call setsid");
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
