/* A signal's record is allocated, charged to its user, dequeued and freed, with no handler. */
#include "base/platform/linux_calls.h"
#include "harness/paths.h"

#include <pthread.h>
#include <signal.h>

static _Thread_local sigset_t awaited;
static _Thread_local long process;
static _Thread_local long thread;

static void set_up(void)
{
	process = getpid();
	thread = must(LINUX_CALL(gettid, 0L), "gettid");
	must(sigemptyset(&awaited), "sigemptyset");
	must(sigaddset(&awaited, LINUX_REAL_TIME_SIGNAL), "sigaddset");
	errno = pthread_sigmask(SIG_BLOCK, &awaited, NULL);
	must(-errno, "pthread_sigmask");
}

static void run(uint64_t loops)
{
	const long number = LINUX_REAL_TIME_SIGNAL;
	const siginfo_t sent = {.si_signo = (int)number, .si_code = SI_QUEUE};
	siginfo_t taken;

	while (loops-- > 0) {
		must(loop_in_threads()
			     ? LINUX_CALL(rt_tgsigqueueinfo, process, thread, number, &sent)
			     : LINUX_CALL(rt_sigqueueinfo, process, number, &sent),
		     "sigqueue");
		must(LINUX_FUNCTION(sigtimedwait, &awaited, &taken, &(struct timespec){0}),
		     "sigtimedwait");
	}
}

const struct loop LOOP = {
	.name = "signal-queue",
	.suite = "ipc",
	.label = "Queue a Signal",
	.summary = "queue a real-time signal, and take it with sigtimedwait",
	.version = 1,
	PATH_TEST(4000),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
