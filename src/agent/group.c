#include "agent/group.h"

#include "agent/agent.h"
#include "base/base.h"
#include "base/child.h"
#include "base/clock.h"
#include "base/io.h"
#include "base/keeper.h"
#include "base/number.h"
#include "base/platform/platform.h"
#include "base/text.h"
#include "model/loop_protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define WATCHDOG_STEP_NS (250 * NS_PER_MS)
#define REAP_STEP_NS (100 * NS_PER_US)

/* A process stuck in the kernel cannot be killed, and must not hang the agent too. */
#define REAP_LIMIT_NS (2 * NS_PER_SECOND)

static struct group *groups;

static bool has_failed(const struct group *group)
{
	return group->failure[0] != '\0';
}

/* A command must not stop at a terminal, and may make process groups of its own. */
static void prepare_command(void)
{
	setsid();
	platform_die_with_parent();
}

static void kill_copy(const struct group *group, pid_t process)
{
	kill(-process, SIGKILL);
	if (launch_is_users(&group->launch))
		platform_kill_session(process);
}

static void start_copy(struct group *group, int reply_pipe)
{
	const char *const words[] = {group->launch.program, SERVE_OPTION, NULL};
	int requests[2];

	if (!open_pipe(requests)) {
		cause_of_error(group->failure, "pipe", errno);
		return;
	}

	struct words environment = launch_environment(&group->launch, group->copy_count);
	const struct child_plan plan = {.words = words,
					.environment = (const char *const *)environment.list,
					.input = requests[0],
					.output = reply_pipe,
					.prepare = launch_is_users(&group->launch)
							   ? prepare_command
							   : lead_own_group_and_die_with_parent};
	const pid_t process = child_start(&plan, group->failure);

	words_free(&environment);
	close(requests[0]);
	if (process < 0)
		close(requests[1]);
	else
		*APPEND(group->copies, group->copy_count) =
			(struct copy){.process = process, .requests = requests[1]};
}

/* The process of the first copy hands each thread its requests. */
static void add_thread(struct group *group)
{
	const int requests = fcntl(group->copies[0].requests, F_DUPFD_CLOEXEC, 0);

	if (requests < 0)
		cause_of_error(group->failure, "dup", errno);
	else
		*APPEND(group->copies, group->copy_count) = (struct copy){.requests = requests};
}

struct group *group_start(struct launch launch)
{
	struct group *const group = allocate(1, sizeof *group);
	int replies[2];

	*group = (struct group){.launch = launch, .replies = -1, .next = groups};
	groups = group;
	if (!open_pipe(replies) || fcntl(replies[0], F_SETFL, O_NONBLOCK) != 0) {
		cause_of_error(group->failure, "pipe", errno);
		return group;
	}
	group->replies = replies[0];
	while (group->copy_count < launch.copies && !has_failed(group)) {
		if (launch.in_threads && group->copy_count > 0)
			add_thread(group);
		else
			start_copy(group, replies[1]);
	}
	close(replies[1]);
	return group;
}

struct group *group_restart(struct group *group)
{
	const struct launch launch = group->launch;

	group->launch = (struct launch){0};
	group_end(group);
	return group_start(launch);
}

struct group *group_find(const char *test, bool pinned)
{
	struct group *group = groups;

	while (group != NULL &&
	       (group->launch.is_pinned != pinned || !text_equal(group->launch.test, test)))
		group = group->next;
	return group;
}

static size_t take_replies(struct group *group)
{
	struct reply reply;
	size_t taken = 0;

	while (!has_failed(group) && read(group->replies, &reply, sizeof reply) == sizeof reply) {
		group->skipped = reply.status == REPLY_SKIPPED;
		if (reply.status == REPLY_FAILED || group->skipped)
			snprintf(group->failure, CAUSE_BYTES, "%.*s", CAUSE_BYTES - 1, reply.cause);
		else if (reply.status != REPLY_DONE || reply.copy >= group->copy_count)
			group_fail(group, "a copy gave a garbled reply");
		else
			group->copies[reply.copy].reply = reply;
		taken++;
	}
	return taken;
}

static void note_death(pid_t process, int status)
{
	for (struct group *group = groups; group != NULL; group = group->next) {
		for (size_t i = 0; i < group->copy_count; i++) {
			if (group->copies[i].process != process)
				continue;
			/* Now or never: later this number may belong to a stranger. */
			kill_copy(group, process);
			group->copies[i].process = 0;
			take_replies(group); /* its last words are the better cause */
			if (!has_failed(group))
				cause_of_exit(group->failure, "a copy", status);
			return;
		}
	}
}

/* Gives whether any child is still alive. */
static bool reap_children(void)
{
	int status = 0;
	pid_t process = 0;

	while ((process = waitpid(-1, &status, WNOHANG)) > 0)
		note_death(process, status);
	return process == 0;
}

/* The time of a suspension must not count towards the timeout, so silence is added up in steps. */
static void await_replies(struct group *group, uint64_t due)
{
	uint64_t silent_ns = 0;

	for (size_t taken = 0; taken < group->copy_count && !has_failed(group);) {
		const uint64_t before = clock_now_ns();
		const uint64_t overdue_from = greatest(before, due);
		const bool readable =
			watch_wait(group->replies, overdue_from - before + WATCHDOG_STEP_NS);
		const size_t fresh = readable ? take_replies(group) : 0;
		const uint64_t after = greatest(clock_now_ns(), overdue_from);

		taken += fresh;
		if (fresh > 0) {
			silent_ns = 0;
			continue;
		}
		reap_children();
		silent_ns += least(after - overdue_from, WATCHDOG_STEP_NS);
		if (silent_ns >= group->launch.timeout_ns && !has_failed(group))
			snprintf(group->failure, CAUSE_BYTES,
				 "hung: no answer for %g s (if it is only slow, raise --timeout)",
				 seconds_of(group->launch.timeout_ns));
	}
}

bool group_exchange(struct group *group, struct request request)
{
	/* A write to a dead copy fails, and waiting then finds out how it died. */
	for (request.copy = 0; request.copy < group->copy_count && !has_failed(group);
	     request.copy++)
		write_all(group->copies[request.copy].requests, &request, sizeof request);
	await_replies(group, request.window.stop);
	return !has_failed(group);
}

static bool any_copy_lives(const struct group *group)
{
	for (size_t i = 0; i < group->copy_count; i++)
		if (group->copies[i].process != 0)
			return true;
	return false;
}

static void end_copies(struct group *group)
{
	for (size_t i = 0; i < group->copy_count; i++) {
		if (group->copies[i].process != 0)
			kill_copy(group, group->copies[i].process);
		close(group->copies[i].requests);
	}

	const uint64_t limit = clock_now_ns() + REAP_LIMIT_NS;

	while (reap_children() && any_copy_lives(group) && clock_now_ns() < limit)
		clock_sleep_until(clock_now_ns() + REAP_STEP_NS);

	struct group **link = &groups;

	while (*link != NULL && *link != group)
		link = &(*link)->next;
	*link = group->next;
	close_once(&group->replies);
	free(group->copies);
	launch_free(&group->launch);
	free(group);
}

void group_end(struct group *group)
{
	struct group *const pinned =
		group->launch.is_pinned ? NULL : group_find(group->launch.test, true);

	end_copies(group);
	if (pinned != NULL)
		end_copies(pinned);
}

void group_end_all(void)
{
	while (groups != NULL)
		end_copies(groups);
	end_descendants(0, &(int){0});
}

void group_fail(struct group *group, const char *cause)
{
	snprintf(group->failure, CAUSE_BYTES, "%s", cause);
}
