#include "measure/target/link.h"

#include "base/base.h"
#include "base/child.h"
#include "base/clock.h"
#include "base/io.h"
#include "base/number.h"
#include "base/signals.h"
#include "base/text.h"
#include "model/agent_protocol.h"
#include "model/record/record.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Longer than most plans, so that waiting seldom wakes a CPU inside a slice. */
#define WAIT_STEP_NS (2 * NS_PER_SECOND)
#define STRAY_LINES_SHOWN 10
#define EXIT_STEP_NS NS_PER_MS
#define EXIT_LIMIT_NS (10 * NS_PER_SECOND)

static struct link *killed_links;

void link_fail(struct link *link, char *cause)
{
	if (link->failure == NULL)
		link->failure = cause;
	else
		free(cause);
}

void link_fail_by_us(struct link *link, char *cause)
{
	link->not_its_fault |= link->failure == NULL;
	link_fail(link, cause);
}

static int end_agent(struct link *link)
{
	const uint64_t limit = clock_now_ns() + EXIT_LIMIT_NS;
	int status = 0;

	close_once(&link->requests.descriptor);
	close_once(&link->answers.descriptor);
	if (link->process <= 0)
		return status;
	if (link->is_killed && !link->answers.ended)
		kill(link->process, SIGKILL);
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

static char *explain_end(struct link *link, int wait_status)
{
	char cause[CAUSE_BYTES];

	cause_of_exit(cause, link->frames > 0 ? "the agent" : "before any agent answered, it",
		      wait_status);
	return text_copy(cause);
}

static char *explain_silence(const struct link *link)
{
	return text_copy(link->frames > 0
				 ? "the agent stopped answering"
				 : "no agent answered (if it is only slow, raise --timeout)");
}

static const struct peer AGENT_PEER = {.explain_end = explain_end,
				       .explain_silence = explain_silence};

/* Never blocks, since the far side may have stopped reading to say why. */
static void send_preamble(struct link *link)
{
	const int requests = link->requests.descriptor;

	fcntl(requests, F_SETFL, O_NONBLOCK);

	const ssize_t sent = write(requests, link->preamble.data + link->preamble_sent,
				   link->preamble.size - link->preamble_sent);

	if (sent >= 0)
		link->preamble_sent += (size_t)sent;
	else if (errno != EAGAIN && errno != EINTR)
		link->preamble_sent = link->preamble.size;
	fcntl(requests, F_SETFL, 0);
}

/* Patience is spent in steps, so that a suspension uses up only one. */
static void await_input(struct link *link)
{
	struct pollfd watched[] = {
		{.fd = link->answers.descriptor, .events = POLLIN},
		{.fd = link->preamble_sent < link->preamble.size ? link->requests.descriptor : -1,
		 .events = POLLOUT},
		{.fd = link->serves_stdout ? STDOUT_FILENO : -1},
	};
	const uint64_t step_ns = least(link->patience_ns, WAIT_STEP_NS);
	const uint64_t before = clock_now_ns();
	bool was_silent = false;

	if (link->answers.ended) {
		link_fail(link, link->peer->explain_end(link, end_agent(link)));
	} else if (step_ns == 0) {
		link_fail(link, link->peer->explain_silence(link));
	} else if (poll(watched, COUNT_OF(watched), (int)(step_ns / NS_PER_MS) + 1) > 0) {
		if (watched[0].revents != 0)
			lines_fill(&link->answers);
		if (watched[1].revents != 0)
			send_preamble(link);
		if ((watched[2].revents & (POLLERR | POLLHUP)) != 0)
			link_fail_by_us(link, text_copy("its output was closed"));
		link->serves_stdout &= watched[2].revents == 0;
	} else {
		was_silent = true;
	}

	const uint64_t waited_ns = least(clock_now_ns() - before, step_ns);

	link->patience_ns -= waited_ns;
	if (was_silent && link->peer->look_in != NULL)
		link->peer->look_in(link, waited_ns);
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

struct link *link_refused(char *cause)
{
	struct link *const link = allocate(1, sizeof *link);

	link->peer = &AGENT_PEER;
	link->failure = cause;
	link->requests.descriptor = link->answers.descriptor = link->console = link->monitor = -1;
	return link;
}

struct link *link_start(struct child_plan plan)
{
	struct link *const link = link_refused(NULL);
	int requests[2] = {-1, -1};
	int answers[2] = {-1, -1};
	char cause[CAUSE_BYTES];

	if (open_pipe(requests) && open_pipe(answers)) {
		plan.input = requests[0];
		plan.output = answers[1];
		link->process = child_start(&plan, cause);
	} else {
		cause_of_error(cause, "pipe", errno);
	}
	close_once(&requests[0]);
	close_once(&answers[1]);
	link->requests.descriptor = requests[1];
	link->answers.descriptor = answers[0];
	if (link->process <= 0)
		link_fail_by_us(link, text_format("cannot start the agent: %s", cause));
	return link;
}

static void kill_all(void)
{
	for (const struct link *link = killed_links; link != NULL; link = link->next_killed)
		if (link->process > 0)
			kill(link->process, SIGKILL);
}

void link_kill_at_exit(struct link *link)
{
	static bool registered;

	if (!registered)
		registered = atexit(kill_all) == 0;
	link->is_killed = true;
	link->next_killed = killed_links;
	killed_links = link;
}

void link_greet(struct link *link, uint64_t patience_ns)
{
	struct record greeting;

	link->patience_ns = link->progress.silence_ns = patience_ns;
	if (link->frames > 0 || !next_record(link, &greeting))
		return;
	if (!text_equal(record_find(&greeting, "protocol"), AGENT_PROTOCOL))
		link_fail_by_us(
			link,
			text_copy("the agent is from another version of kindex (rebuild it)"));
	else if (link->peer->welcome != NULL)
		link->peer->welcome(link);
}

const char *link_fact(const struct link *link, const char *name)
{
	for (size_t i = 0; i < link->fact_count; i++)
		if (text_equal(link->facts[i].name, name))
			return link->facts[i].text;
	return NULL;
}

void link_add_fact(struct link *link, const char *name, char *text)
{
	struct known_fact *const fact = APPEND(link->facts, link->fact_count);

	fact->name = name;
	fact->text = text;
}

/* Under SIGSTOP a guest's clock would go on, and its kernel would report the pause as a stall. */
static void tell_monitor(const struct link *link, const char *command)
{
	char echo[1024];

	if (link->monitor < 0)
		return;
	while (read(link->monitor, echo, sizeof echo) > 0)
		continue;
	write_all(link->monitor, command, strlen(command));
}

void link_send(struct link *link, uint64_t patience_ns)
{
	link->patience_ns = patience_ns;
	if (link->failure != NULL)
		return;
	tell_monitor(link, "cont\n");
	writer_simple(&link->requests, "go", NULL, NULL);
	/* If the agent has gone, reading finds out why. */
	writer_flush(&link->requests);
}

bool link_next(struct link *link, struct record *answer)
{
	if (next_record(link, answer) && !record_is(answer, "done"))
		return true;
	tell_monitor(link, "stop\n");
	return false;
}

void link_close(struct link *link)
{
	struct link **place = &killed_links;

	while (*place != NULL && *place != link)
		place = &(*place)->next_killed;
	*place = link->next_killed;
	end_agent(link);
	close_once(&link->console);
	close_once(&link->monitor);
	plugin_free(link->plugin);
	writer_free(&link->requests);
	for (size_t i = 0; i < link->fact_count; i++)
		free(link->facts[i].text);
	free(link->facts);
	free(link->preamble.data);
	free(link->config.data);
	free(link->failure);
	free(link);
}
