/* Where an agent runs. A target only has to give a command whose standard input and output are
 * an agent's. */
#ifndef KINDEX_TARGET_H
#define KINDEX_TARGET_H

#include "target/link.h"

struct target {
	const char *programs; /* the folder of the agent and the tests, on the target */
};

struct link *target_connect(const struct target *target, uint64_t patience_ns);

#endif
