/* Where an agent runs. A target only has to give a command whose standard input and output are
 * an agent's. */
#ifndef KINDEX_TARGET_H
#define KINDEX_TARGET_H

#include "target/link.h"
#include "target/words.h"

enum target_kind { TARGET_LOCAL, TARGET_WRAP, TARGET_SWITCH };

struct target {
	const char *name; /* as it was typed */
	enum target_kind kind;
	struct words command;
	char *programs; /* the folder of the agent and the tests, on the target */
};

/* A name that is no target ends the program. */
struct target target_parse(const char *name, const char *programs);
void target_free(struct target *target);

struct link *target_connect(const struct target *target, uint64_t patience_ns);

#endif
