/* Runs perf. Its files have no names, so none can be left behind. After an error, no
 * further perf is started. */
#ifndef KINDEX_MEASURE_PERF_PERF_H
#define KINDEX_MEASURE_PERF_PERF_H

#include "base/cause.h"
#include "model/profile.h"
#include "model/settings.h"

#include <stdint.h>
#include <sys/types.h>

struct perf {
	pid_t process;
	int lifeline; /* it records until this closes */
	int messages;
	int data;
	struct error *error;
};

/* Returns once every CPU is being sampled. Close it even if that fails. */
bool perf_start(struct perf *perf, uint64_t period_ns, struct error *error);

void perf_stop(struct perf *perf);

/* After the stop: a file with a line for each sample and each fork, in the order of time. A
 * recording with gaps is refused, and gives -1. */
int perf_list_events(struct perf *perf);

void perf_close(struct perf *perf);

#define INTERRUPTED "interrupted; no profile was saved"

#define SYMBOLS_ARE_HIDDEN                                                                         \
	"/proc/kallsyms hides the kernel's functions (run as root with sysctl "                    \
	"kernel.kptr_restrict=1, or set it to 0; a container needs --cap-add SYSLOG)"

/* Runs the bare program of the test that is being profiled. */
struct bare_run {
	pid_t process;
	uint64_t loops;
	uint64_t version;
	/* The loops ran between these monotonic moments. */
	uint64_t from_ns;
	uint64_t to_ns;
	char failure[CAUSE_BYTES]; /* empty if all went well */
};

/* `patience_ns` is what it may take beyond `length_ns`. No process of it is left afterwards. */
struct bare_run run_bare(const char *folder, const char *test, uint64_t length_ns,
			 uint64_t patience_ns, struct error *error);

/* Picks the test's samples out of perf's list of all that the machine did. */

/* Fills in the profile's samples and functions. A line that is not understood is an error. */
void events_count(int events, const struct bare_run *bare, struct profile *profile,
		  struct error *error);

/* Takes a profile on this machine. */

/* Of the one test that the settings name, from a folder of programs.  */
bool profile_capture(struct profile *profile, const char *folder, const struct settings *settings,
		     struct error *error);

#endif
