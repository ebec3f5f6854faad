#include "base/keeper.h"

#include "base/clock.h"
#include "base/io.h"
#include "base/janitor.h"
#include "base/number.h"
#include "base/platform/platform.h"
#include "base/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define GRACE_NS NS_PER_SECOND
#define STEP_NS NS_PER_MS

/* A process that is stuck in the kernel, or another user's, cannot be killed. */
#define LIMIT_NS (3 * NS_PER_SECOND)

enum { MOST_DESCRIPTORS = 1024, MOST_CHILDREN = 4096, STEPS_PER_SEARCH = 20 };

/* Its writing end closes when this program ends. A byte before that lets leftovers stay. */
static int lifeline[2] = {-1, -1};

static void (*own_preparation)(void);
static enum leftovers fate;

/* For the handlers. The upper process closes the leash to have the command ended. */
static int leash[2];
static int alarm_pipe[2];

static bool reap(pid_t *known, int *status)
{
	int any_status = 0;
	pid_t process = 0;

	while ((process = waitpid(-1, &any_status, WNOHANG)) > 0) {
		if (process == *known) {
			*status = any_status;
			*known = 0;
		}
	}
	return process == 0;
}

static void signal_with_group(pid_t process, int number)
{
	const pid_t whom = with_own_group(process);

	kill(whom, number);
	kill(whom, SIGCONT);
}

/* A second SIGTERM would cut a tidy ending short. */
static bool is_first_warning(pid_t process)
{
	static pid_t warned[MOST_CHILDREN];
	static size_t count;

	for (size_t i = 0; i < count; i++)
		if (warned[i] == process)
			return false;
	if (count < MOST_CHILDREN)
		warned[count++] = process;
	return true;
}

void end_descendants(pid_t known, int *status)
{
	static pid_t children[MOST_CHILDREN + 1];
	const uint64_t began = clock_now_ns();

	for (uint64_t step = 0; reap(&known, status) && clock_now_ns() < began + LIMIT_NS; step++) {
		const bool is_late = clock_now_ns() > began + GRACE_NS;
		/* A janitor ends by itself, when it has removed what the others made. */
		size_t count = step % STEPS_PER_SEARCH == 0
				       ? platform_children(children, MOST_CHILDREN, JANITOR_PROGRAM)
				       : 0;

		if (known > 0)
			children[count++] = known;
		for (size_t i = 0; i < count; i++)
			if (is_late || is_first_warning(children[i]))
				signal_with_group(children[i], is_late ? SIGKILL : SIGTERM);
		clock_sleep_until(clock_now_ns() + STEP_NS);
	}
}

/* Neither process may hold a pipe open whose end somebody waits for, or die with kindex. */
static void stand_apart(int first, int second, int third)
{
	static const int IGNORED[] = {SIGINT, SIGQUIT, SIGHUP, SIGTERM, SIGPIPE};

	for (size_t i = 0; i < COUNT_OF(IGNORED); i++)
		signal_set(IGNORED[i], SIG_IGN);
	for (int descriptor = 0; descriptor < MOST_DESCRIPTORS; descriptor++)
		if (descriptor != first && descriptor != second && descriptor != third)
			close(descriptor);
	platform_name_process("keeper");
}

static void let_go(int number)
{
	(void)number;
	close(leash[1]);
}

static void sound_alarm(int number)
{
	const int saved = errno;

	(void)number;
	write_all(alarm_pipe[1], "", 1);
	errno = saved;
}

static _Noreturn void relay(int news)
{
	int status = 0;

	stand_apart(news, leash[1], -1);
	signal_set(SIGTERM, let_go);
	if (!read_all(news, &status, sizeof status))
		_exit(EXIT_TROUBLE);
	if (WIFSIGNALED(status)) {
		setrlimit(RLIMIT_CORE, &(struct rlimit){0});
		signal_set(WTERMSIG(status), SIG_DFL);
		raise(WTERMSIG(status));
	}
	_exit(WEXITSTATUS(status));
}

/* Gives whether a child has ended, and not the lifeline or `other`. */
static bool await_child(int other)
{
	struct pollfd watched[] = {{.fd = alarm_pipe[0], .events = POLLIN},
				   {.fd = lifeline[0], .events = POLLIN},
				   {.fd = other, .events = POLLIN}};
	char drained[64];

	if (poll(watched, COUNT_OF(watched), -1) > 0 && watched[0].revents != 0)
		return read(alarm_pipe[0], drained, sizeof drained) > 0;
	return watched[1].revents == 0 && watched[2].revents == 0;
}

/* The byte is left there, for the other keepers. */
static bool is_dismissed(void)
{
	return platform_bytes_waiting(lifeline[0]) > 0;
}

static _Noreturn void keep(pid_t command, int news)
{
	int status = SIGKILL; /* as a wait status, if it cannot be ended */

	stand_apart(news, leash[0], lifeline[0]);
	/* The command stays in our group, where it has the terminal. A signal to that misses this.
	 * From another group of the same session, the command's end could have the kernel hang ours
	 * up. */
	setsid();
	if (open_pipe(alarm_pipe) && fcntl(alarm_pipe[1], F_SETFL, O_NONBLOCK) == 0)
		signal_set(SIGCHLD, sound_alarm);
	while (reap(&command, &status) && command != 0 && await_child(leash[0]))
		continue;

	const bool may_stay = command == 0 && fate == LEFTOVERS_STAY;

	if (!may_stay)
		end_descendants(command, &status);
	write_all(news, &status, sizeof status);
	while (may_stay && reap(&command, &status) && await_child(-1))
		continue;
	if (may_stay && !is_dismissed())
		end_descendants(0, &status);
	_exit(EXIT_SUCCESS);
}

/* Runs between fork and exec, and returns only in the command's process. */
static void put_keeper_between(void)
{
	int news[2];
	const pid_t lower = open_pipe(leash) && open_pipe(news) ? fork() : -1;

	if (lower > 0)
		relay(news[0]);
	if (lower == 0) {
		platform_adopt_orphans();

		const pid_t command = fork();

		if (command > 0)
			keep(command, news[1]);
		if (command < 0)
			_exit(EXIT_TROUBLE);
	}
	if (own_preparation != NULL)
		own_preparation();
}

static void dismiss_keepers(void)
{
	if (was_ever_interrupted())
		return;
	write_all(lifeline[1], "", 1);
	close_once(&lifeline[0]);
	close_once(&lifeline[1]);
}

void give_keeper(struct child_plan *plan, enum leftovers leftovers)
{
	if (lifeline[0] < 0 && open_pipe(lifeline))
		atexit(dismiss_keepers);
	own_preparation = plan->prepare;
	fate = leftovers;
	plan->prepare = put_keeper_between;
}
