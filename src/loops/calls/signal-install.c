/* A handler is copied in and stored under the lock on the process's signals. */
#include "call.h"

#include <signal.h>

static void ignore(int number)
{
	(void)number;
}

static void run(uint64_t loops)
{
	const struct sigaction action = {.sa_handler = ignore};

	while (loops-- > 0)
		must(sigaction(SIGUSR1, &action, NULL), "sigaction");
}

const struct loop LOOP = {
	.name = "signal-install",
	.label = "Signal Installation",
	.summary = "install a signal handler with sigaction",
	.version = 1,
	ONE_CALL,
	THREAD_SAFE,
	.run = run,
};
