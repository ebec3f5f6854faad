/* A test of the user's own will-it-scale, with a task for each copy. */
#include "base/child.h"
#include "base/clock.h"
#include "base/number.h"
#include "base/platform/marks.h"
#include "harness/harness.h"
#include "harness/workload.h"

#include <signal.h>
#include <sys/wait.h>

enum { SHORTEST_RUN_S = 7 }; /* with its warm-up, which no option leaves out */

/* A count needs one second's work, and is spared the rest, since an idle guest's time leaps. */
static int await_in_bursts(pid_t leader)
{
	/* Its teardown is no part of an operation. But several CPUs run in long turns, and would
	 * make many more operations before it has printed them. */
	const int last_counted = loop_copies() == 1 ? SHORTEST_RUN_S : INT32_MAX;
	int status = 0;

	for (int burst = 1;; burst++) {
		const uint64_t burst_ns =
			burst <= last_counted ? NS_PER_SECOND / SHORTEST_RUN_S : 2 * NS_PER_MS;

		clock_sleep_until(clock_now_ns() + burst_ns);
		if (must(waitpid(leader, &status, WNOHANG), "wait") == leader)
			return status;
		must(kill(-leader, SIGSTOP), "kill");
		if (burst == last_counted)
			MARK(MARK_CLOSE);
		clock_sleep_until(clock_now_ns() + NS_PER_SECOND - burst_ns);
		must(kill(-leader, SIGCONT), "kill");
	}
}

static void run(uint64_t loops)
{
	/* Its own pinning would overrule the user's mask. */
	const char *const words[] = {
		peer_path(), "-t", peer_workers(), "-s", "1", loop_is_apart() ? NULL : "-n", NULL};

	while (loops-- > 0) {
		const pid_t leader = workload_start(words, lead_own_group);

		workload_end(loop_is_apart() ? await_in_bursts(leader) : child_wait(leader),
			     "will-it-scale");
	}
}

static double work_done(uint64_t ns)
{
	return workload_figure("^min:.* total:([0-9]+)", FIGURE_ADDS_UP, ns, "reading its totals");
}

/* It starts the threads itself. */
static void serve_as_one(void)
{
	serve_agent(STDIN_FILENO, set_up_test, 1);
}

const struct loop LOOP = {
	.name = "will-it-scale",
	.label = "will-it-scale",
	.summary = "as will-it-scale:NAME, an iteration of that test, which runs for 7 s",
	.version = 1,
	PEER_PROGRAM,
	.samples = 3,
	.slice_ms = 1000 * SHORTEST_RUN_S,
	.counted_margin_permille = 80,
	.serve_threads = serve_as_one,
	.set_up = workload_prepare,
	.run = run,
	.work_done = work_done,
};
