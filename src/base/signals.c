#include "base/signals.h"

#include <signal.h>
#include <stddef.h>

void signal_set(int number, signal_handler *handler)
{
	struct sigaction action = {.sa_flags = SA_RESTART};

	action.sa_handler = handler;
	sigemptyset(&action.sa_mask);
	sigaction(number, &action, NULL);
}

void signals_normalise(void)
{
	sigset_t none;

	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	signal_set(SIGCHLD, SIG_DFL);
	signal_set(SIGPIPE, SIG_IGN);
	signal_set(SIGXFSZ, SIG_IGN);
}

void signals_catch_endings(signal_handler *handler)
{
	struct sigaction hang_up;

	signal_set(SIGINT, handler);
	signal_set(SIGQUIT, handler);
	signal_set(SIGTERM, handler);
	if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN)
		signal_set(SIGHUP, handler);
}

void signals_restore_defaults(void)
{
	signal_set(SIGPIPE, SIG_DFL);
	signal_set(SIGXFSZ, SIG_DFL);
}
