#include "agent/agent.h"

#include "base/base.h"
#include "base/cause.h"
#include "base/clock.h"
#include "base/io.h"
#include "base/number.h"
#include "base/platform/platform.h"
#include "base/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

/* A cgroup freezer sends no signal: all that shows is a wake-up this much too late. */
#define FROZEN_NS NS_PER_SECOND
#define LONGEST_WAIT_NS (3600 * NS_PER_SECOND)

static int alarm_pipe[2];
static volatile sig_atomic_t told_to_end;
static volatile sig_atomic_t continued;
static uint64_t resumptions;
static uint64_t asleep_ns;

static void note_signal(int number)
{
	const int saved = errno;

	if (number == SIGCONT)
		continued = 1;
	else if (number != SIGCHLD)
		told_to_end = 1;
	/* The byte ends a poll that had not yet begun. A full pipe does that too. */
	write_all(alarm_pipe[1], "", 1);
	errno = saved;
}

void watch_begin(void)
{
	char cause[CAUSE_BYTES];

	if (!open_pipe(alarm_pipe) || fcntl(alarm_pipe[1], F_SETFL, O_NONBLOCK) != 0) {
		cause_of_error(cause, "pipe", errno);
		die("agent: %s", cause);
	}
	asleep_ns = platform_time_asleep_ns();
	signals_catch_endings(note_signal);
	signal_set(SIGCHLD, note_signal);
	signal_set(SIGCONT, note_signal);
}

static void look_for_resumption(uint64_t due)
{
	const uint64_t asleep_now = platform_time_asleep_ns();

	if (continued || clock_now_ns() > due + FROZEN_NS || asleep_now > asleep_ns + FROZEN_NS) {
		continued = 0;
		asleep_ns = asleep_now;
		resumptions++;
	}
}

bool watch_wait(int descriptor, uint64_t limit_ns)
{
	struct pollfd watched[] = {
		{.fd = descriptor, .events = POLLIN},
		{.fd = alarm_pipe[0], .events = POLLIN},
		{.fd = descriptor == STDIN_FILENO ? -1 : STDIN_FILENO, .events = POLLIN},
	};
	const uint64_t wait_ns = least(limit_ns, LONGEST_WAIT_NS);
	const uint64_t due = clock_now_ns() + wait_ns;
	char drained[256];

	poll(watched, COUNT_OF(watched), (int)(wait_ns / NS_PER_MS) + 1);
	if (told_to_end || watched[2].revents != 0 ||
	    (watched[1].revents != 0 && read(alarm_pipe[0], drained, sizeof drained) == 0))
		exit(EXIT_TROUBLE);
	look_for_resumption(due);
	return watched[0].revents != 0;
}

uint64_t watch_resumptions(void)
{
	return resumptions;
}
