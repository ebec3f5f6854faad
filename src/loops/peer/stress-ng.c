/* A stressor of the user's own stress-ng, with a worker for each copy. */
#include "base/base.h"
#include "base/child.h"
#include "base/number.h"
#include "base/platform/platform.h"
#include "harness/scratch.h"
#include "harness/workload.h"

/* Its table has a row of operations, three times, and operations a second of real time. */
#define FIGURE " +[0-9.]+"
#define TAKEN " +([0-9.]+)"
#define ROW(first, fifth) "\\] [^ ]+" first FIGURE FIGURE FIGURE fifth FIGURE
#define MOST_OPERATIONS "100000000" /* that it accepts */
#define TITLE "reading its table of metrics"

static const char *option;
static const char *limit;

static void set_up(void)
{
	option = text_format("--%s", peer_test());
	/* Only a stressor has this option, so a name such as `all` starts nothing. */
	limit = text_format("--%s-ops", peer_test());
	workload_prepare();
	must(fchdir(scratch_own_folder()), "fchdir");
}

/* In a count, a process that moved to another CPU would seem to share all its memory. */
static void run(uint64_t loops)
{
	const char *const words[] = {peer_path(),
				     option,
				     peer_workers(),
				     limit,
				     MOST_OPERATIONS,
				     "--timeout",
				     "1",
				     "--metrics-brief",
				     "--no-rand-seed",
				     NULL};
	const bool pins = loop_is_apart() && loop_copies() > 1;

	if (pins)
		must(platform_pin(0) ? 0 : -1, "sched_setaffinity");
	while (loops-- > 0) {
		const pid_t leader = workload_start(words, pins ? platform_await_tracer : NULL);

		workload_end(pins ? must(platform_pin_children(leader), "pinning its workers")
				  : child_wait(leader),
			     "stress-ng");
	}
}

/* Its own rate leaves out the time that it takes to start. */
static double work_done(uint64_t ns)
{
	return loop_is_apart() ? workload_figure(ROW(TAKEN, FIGURE), FIGURE_AS_WORDED, ns, TITLE)
			       : workload_figure(ROW(FIGURE, TAKEN), FIGURE_PER_SECOND, ns, TITLE);
}

const struct loop LOOP = {
	.name = "stress-ng",
	.label = "stress-ng",
	.summary = "as stress-ng:NAME, a bogo operation of that stressor, which runs for 1 s",
	.uses_files = true,
	.version = 2,
	PEER_PROGRAM,
	.samples = 5,
	.slice_ms = 1000,
	.counted_margin_permille = 80,
	.set_up = set_up,
	.run = run,
	.tear_down = scratch_remove,
	.work_done = work_done,
};
