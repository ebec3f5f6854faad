/* A process signals itself: the signal is queued, a frame with the FPU's state is built, and
 * sigreturn undoes it. */
#include "call.h"

#include <signal.h>
#include <stdlib.h>

static _Thread_local volatile sig_atomic_t caught;
static pid_t self;

static void catch_signal(int number)
{
	(void)number;
	caught = 1;
}

static void set_up(void)
{
	self = must(getpid(), "getpid");
	must(sigaction(SIGUSR1, &(struct sigaction){.sa_handler = catch_signal}, NULL),
	     "sigaction");
}

static void run(uint64_t loops)
{
	/* A signal to the process could go to any of its threads. */
	const bool to_thread = loop_in_threads();

	while (loops-- > 0) {
		caught = 0;
		must(to_thread ? -abs(raise(SIGUSR1)) : kill(self, SIGUSR1), "kill");
		if (!caught)
			loop_fail("the signal did not arrive");
	}
}

const struct loop LOOP = {
	.name = "signal-deliver",
	.label = "Signal Delivery",
	.summary = "send oneself a signal and handle it",
	.version = 1,
	COUNTED_CALL(2500),
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
