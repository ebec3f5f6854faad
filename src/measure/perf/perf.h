/* Runs perf. Its files have no names, so none can be left behind. Trouble ends the program. */
#ifndef KINDEX_MEASURE_PERF_PERF_H
#define KINDEX_MEASURE_PERF_PERF_H

#include <stdint.h>
#include <sys/types.h>

struct perf {
	pid_t process;
	int lifeline; /* it records until this closes */
	int messages;
	int data;
};

/* Returns once every CPU is being sampled. */
struct perf perf_start(uint64_t period_ns);

void perf_stop(struct perf *perf);

/* After the stop: a file with a line for each sample and each fork, in the order of time. A
 * recording with gaps is refused. */
int perf_list_events(struct perf *perf);

/* An interruption ends the program here, so call it only when no child is running. */
void end_if_interrupted(void);

#define SYMBOLS_ARE_HIDDEN                                                                         \
	"/proc/kallsyms hides the kernel's functions (run as root with sysctl "                    \
	"kernel.kptr_restrict=1, or set it to 0; a container needs --cap-add SYSLOG)"

#endif
