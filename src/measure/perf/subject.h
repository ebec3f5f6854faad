/* Runs the bare program of the test that is being profiled. */
#ifndef KINDEX_MEASURE_PERF_SUBJECT_H
#define KINDEX_MEASURE_PERF_SUBJECT_H

#include "base/cause.h"

#include <stdint.h>
#include <sys/types.h>

struct subject {
	pid_t process;
	uint64_t loops;
	uint64_t version;
	/* The loops ran between these monotonic moments. */
	uint64_t from_ns;
	uint64_t to_ns;
	char failure[CAUSE_BYTES]; /* empty if all went well */
};

/* `patience_ns` is what it may take beyond `length_ns`. No process of it is left afterwards. */
struct subject subject_run(const char *folder, const char *test, uint64_t length_ns,
			   uint64_t patience_ns);

#endif
