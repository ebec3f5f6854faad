#include "base/cause.h"

#include "base/platform/platform.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>

static void advise(char *advice, size_t size, const char *call, int error)
{
	struct rlimit descriptors;

	if (error == EAGAIN && strcmp(call, "fork") == 0) {
		const uint64_t limit = platform_process_limit();

		if (limit > 0)
			snprintf(advice, size,
				 " (the process limit is %" PRIu64
				 ", or a cgroup's is lower; raise it or lower -c)",
				 limit);
		else
			snprintf(advice, size,
				 " (too many processes; raise the limit or lower -c)");
	} else if (error == EMFILE && getrlimit(RLIMIT_NOFILE, &descriptors) == 0) {
		snprintf(advice, size,
			 " (the descriptor limit is %" PRIu64 "; raise it or lower -c)",
			 (uint64_t)descriptors.rlim_cur);
	}
}

void cause_of_error(char cause[CAUSE_BYTES], const char *call, int error)
{
	char advice[CAUSE_BYTES / 2] = "";

	advise(advice, sizeof advice, call, error);
	snprintf(cause, CAUSE_BYTES, "%s: %s%s", call, strerror(error), advice);
}

void cause_of_exit(char cause[CAUSE_BYTES], const char *who, int wait_status)
{
	if (WIFSIGNALED(wait_status))
		snprintf(cause, CAUSE_BYTES, "%s was killed by signal %d (%s)", who,
			 WTERMSIG(wait_status), strsignal(WTERMSIG(wait_status)));
	else
		snprintf(cause, CAUSE_BYTES, "%s exited with status %d", who,
			 WEXITSTATUS(wait_status));
}
