#include "target/link.h"

#include "agent/protocol.h"
#include "base/base.h"
#include "base/child.h"
#include "base/clock.h"
#include "base/interruption.h"
#include "base/io.h"
#include "base/number.h"
#include "base/text.h"
#include "record/frame.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* Longer than most plans, so that waiting seldom wakes a CPU inside a slice. */
#define WAIT_STEP_NS (2 * NS_PER_SECOND)
#define STRAY_LINES_SHOWN 10
#define EXIT_STEP_NS NS_PER_MS
#define EXIT_LIMIT_NS (10 * NS_PER_SECOND)

void link_fail(struct link *link, char *cause)
{
	if (link->failure == NULL)
		link->failure = cause;
	else
		free(cause);
}

static int end_agent(struct link *link)
{
	const uint64_t limit = clock_now_ns() + EXIT_LIMIT_NS;
	int status = 0;

	close_once(&link->orders.descriptor);
	close_once(&link->answers.descriptor);
	if (link->process <= 0)
		return status;
	/* A wrapper that never got as far as the agent does not watch its input. */
	if (link->frames == 0 && !link->answers.ended)
		kill(link->process, SIGTERM);
	kill(link->process, SIGCONT); /* a stopped agent cannot clean up */
	while (waitpid(link->process, &status, WNOHANG) == 0) {
		if (clock_now_ns() > limit)
			kill(link->process, SIGKILL);
		clock_sleep_until(clock_now_ns() + EXIT_STEP_NS);
	}
	link->process = 0;
	return status;
}

/* Patience is spent in steps, so that a suspension uses up only one. */
static void await_input(struct link *link)
{
	struct pollfd watched = {.fd = link->answers.descriptor, .events = POLLIN};
	const uint64_t step_ns = least(link->patience_ns, WAIT_STEP_NS);
	const uint64_t before = clock_now_ns();
	char cause[CAUSE_BYTES];

	if (link->answers.ended) {
		cause_of_exit(cause,
			      link->frames > 0 ? "the agent" : "before any agent answered, it",
			      end_agent(link));
		link_fail(link, text_copy(cause));
	} else if (step_ns == 0) {
		link_fail(link, text_copy(link->frames > 0 ? "the agent stopped answering"
							   : "no agent answered (if it is only "
							     "slow, raise --timeout)"));
	} else if (poll(&watched, 1, (int)(step_ns / NS_PER_MS) + 1) > 0) {
		lines_fill(&link->answers);
	}
	link->patience_ns -= least(clock_now_ns() - before, step_ns);
}

static bool next_record(struct link *link, struct record *record)
{
	struct line line;
	struct frame frame;

	while (link->failure == NULL) {
		if (!lines_take(&link->answers, &line)) {
			await_input(link);
			if (interrupted()) {
				/* The agent may have died of the same signal first. */
				free(link->failure);
				link->failure = text_copy("it was interrupted");
			}
			continue;
		}

		const enum frame_finding finding = frame_find(&line, &frame);

		if (finding == FRAME_NONE) {
			/* A wrapper's banner, or its only word on why it failed. */
			if (line.length > 0 && link->stray_lines++ < STRAY_LINES_SHOWN)
				complain("the target says: %s", line.text);
			continue;
		}
		if (finding == FRAME_GOOD && frame.number == ++link->frames &&
		    record_parse(frame.record, record) == NULL)
			return true;
		link_fail(link, text_copy("an answer from the agent was damaged or lost"));
	}
	return false;
}

static void start_agent(struct link *link, const char *const *words)
{
	int orders[2] = {-1, -1};
	int answers[2] = {-1, -1};
	char cause[CAUSE_BYTES];

	if (open_pipe(orders) && open_pipe(answers)) {
		const struct child_plan plan = {
			.words = words, .input = orders[0], .output = answers[1]};

		link->process = child_start(&plan, cause);
	} else {
		cause_of_error(cause, "pipe", errno);
	}
	close_once(&orders[0]);
	close_once(&answers[1]);
	link->orders.descriptor = orders[1];
	link->answers.descriptor = answers[0];
	if (link->process <= 0)
		link_fail(link, text_format("cannot start the agent: %s", cause));
}

struct link *link_open(const char *const *words, uint64_t patience_ns)
{
	struct link *const link = allocate(1, sizeof *link);
	struct record greeting;

	link->patience_ns = patience_ns;
	start_agent(link, words);
	if (next_record(link, &greeting) &&
	    !text_equal(record_find(&greeting, "protocol"), AGENT_PROTOCOL))
		link_fail(link,
			  text_copy("the agent is from another version of kindex (rebuild it)"));
	return link;
}

void link_send(struct link *link, uint64_t patience_ns)
{
	link->patience_ns = patience_ns;
	writer_simple(&link->orders, "go", NULL, NULL);
	/* If the agent has gone, reading finds out why. */
	writer_flush(&link->orders);
}

bool link_next(struct link *link, struct record *answer)
{
	return next_record(link, answer) && !record_is(answer, "done");
}

void link_close(struct link *link)
{
	end_agent(link);
	writer_free(&link->orders);
	free(link->failure);
	free(link);
}
