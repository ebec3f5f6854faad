/* Where an agent runs. A kind of target is one `const struct target_kind`, and a row of
 * targets.def. All that it must give is a command whose standard input and output are an agent's.
 */
#ifndef KINDEX_MEASURE_TARGET_TARGET_H
#define KINDEX_MEASURE_TARGET_TARGET_H

#include "base/base.h"
#include "base/words.h"
#include "measure/target/disk.h"
#include "measure/target/link.h"
#include "model/run/kind.h"
#include "model/settings.h"

enum accelerator { ACCEL_AUTO, ACCEL_KVM, ACCEL_TCG };

struct guest_options {
	uint64_t cpus; /* this and the next are 0 unless they were given, or a count needs them */
	uint64_t memory_mb;
	enum accelerator accelerator;
	const struct run_kind *count;          /* what is counted, or NULL for times */
	const struct file_system *file_system; /* under /tmp, or NULL for the initramfs */
};

struct target {
	const char *name; /* as it was typed */
	const struct target_kind *kind;
	struct words operands;           /* what follows the colon */
	char *programs;                  /* the folder of the agent and the tests */
	bool programs_are_there;         /* on another machine, so that nothing is copied */
	const struct settings *settings; /* tell a far target which programs it needs */
	struct guest_options guest;
	struct words modules; /* the files that a guest loads */
	struct kept_symbols *symbols;
	bool takes_turns; /* with another target, on this machine's CPUs */
};

/* What a kind can do. Nobody asks which kind a target is. */
struct target_kind {
	const char *prefix;  /* "ssh:", or the whole name of a kind that has no operand */
	const char *operand; /* for --help: "HOST"; or NULL */
	const char *needs;   /* the same in words: "a host" */
	const char *help;

	bool is_far;        /* another machine, real or virtual: slow to start and to reach */
	bool is_guest;      /* it boots for each run, takes guest_options, and can count */
	bool reboots;       /* a machine for each run, so two sides can only take turns */
	bool has_own_files; /* so that --pgms-a names a folder there */

	/* Optional. False if the operands will not do. */
	bool (*check)(const struct target *target, struct error *error);

	/* Optional. The same for what lies behind them, before anything is built or run. */
	bool (*reach)(const struct target *target, struct error *error);

	/* Optional. Adds what it brings to a result besides the kernel, the programs and their
	 * settings. */
	void (*identify)(const struct target *target, uint64_t *digest, struct error *error);

	/* Need not wait for the agent, and waits no longer than `patience_ns`. Trouble on
	 * our own side is an error, and gives NULL; the target's is the failure of the link. */
	struct link *(*start)(const struct target *target, uint64_t patience_ns,
			      struct error *error);

	/* Both or neither, for sides that are two states of one machine. `enter` turns it into this
	 * side before each turn, and `restore` at the end. They give NULL, or on the heap why not.
	 */
	char *(*enter)(const struct target *target, uint64_t timeout_ns);
	char *(*restore)(const struct target *target, uint64_t timeout_ns);
};

#define TARGET(name) extern const struct target_kind name;
#include "measure/target/targets.def"
#undef TARGET

/* `own_programs` is NULL, or a folder that wins over `programs`. Free it even after an error. */
struct target target_parse(const char *name, const char *programs, const char *own_programs,
			   struct error *error);
void target_free(struct target *target);

/* It ends with NULL. */
extern const struct target_kind *const TARGET_KINDS[];

/* "ssh:HOST", on the heap. */
char *target_form(const struct target_kind *kind);

/* Starts the agent on this machine, as the last argument of the wrapper's words, if it has any. */
struct link *start_agent_under(const struct words *wrapper, const struct target *target);

/* A `start` for the agent alone. */
struct link *start_agent_here(const struct target *target, uint64_t patience_ns,
			      struct error *error);

/* Whether no shell, and no reader of options, could take this for anything but a name. */
bool ssh_is_host(const char *name);

/* The command that has `sh` on that host read a script. `options` ends with NULL. */
struct words ssh_command(const char *host, const char *const *options);

/* Starts the agent on the host that is the target's first operand. */
struct link *start_agent_over_ssh(const struct target *target, const char *const *options,
				  struct error *error);

#endif
