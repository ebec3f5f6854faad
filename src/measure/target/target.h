/* Where an agent runs. A target only has to give a command whose standard input and output are
 * an agent's. */
#ifndef KINDEX_MEASURE_TARGET_TARGET_H
#define KINDEX_MEASURE_TARGET_TARGET_H

#include "base/words.h"
#include "measure/target/link.h"
#include "model/settings.h"

enum target_kind { TARGET_LOCAL, TARGET_WRAP, TARGET_SWITCH, TARGET_SSH, TARGET_KERNEL };
enum accelerator { ACCEL_AUTO, ACCEL_KVM, ACCEL_TCG };

struct guest_options {
	uint64_t cpus; /* this and the next are 0 unless they were given */
	uint64_t memory_mb;
	enum accelerator accelerator;
	bool counting;
};

struct target {
	const char *name; /* as it was typed */
	enum target_kind kind;
	struct words command;            /* what follows the colon */
	char *programs;                  /* the folder of the agent and the tests */
	bool programs_are_there;         /* on an ssh: target, so that nothing is copied */
	const struct settings *settings; /* tell a far target which programs it needs */
	struct guest_options guest;
	bool takes_turns; /* with another target, on this machine's CPUs */
	/* Need not wait for the agent, and waits no longer than `patience_ns`. Trouble on our own
	 * side ends the program. */
	struct link *(*start)(const struct target *target, uint64_t patience_ns);
};

/* `own_programs` is NULL, or a folder that wins over `programs`. A name that is no target ends
 * the program. */
struct target target_parse(const char *name, const char *programs, const char *own_programs);
void target_free(struct target *target);

/* Whether it is another machine, real or virtual. */
static inline bool target_is_far(const struct target *target)
{
	return target->kind == TARGET_SSH || target->kind == TARGET_KERNEL;
}

/* The start of local, wrap: and switch:. */
struct link *local_start(const struct target *target, uint64_t patience_ns);

#endif
