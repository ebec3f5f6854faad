/* A conversation with an agent, however it was reached. */
#ifndef KINDEX_MEASURE_TARGET_LINK_H
#define KINDEX_MEASURE_TARGET_LINK_H

#include "base/bytes.h"
#include "base/child.h"
#include "base/lines.h"
#include "measure/target/plugin.h"
#include "model/record/writer.h"
#include "model/run/kind.h"

struct link;

/* What the process at the other end is: the agent or a way to it, or else an emulator. */
struct peer {
	char *(*explain_end)(struct link *link, int wait_status); /* both on the heap */
	char *(*explain_silence)(const struct link *link);
	/* Optional, after each step of a silence. It may fail the link, or give it more patience.
	 */
	void (*look_in)(struct link *link, uint64_t waited_ns);
	void (*welcome)(struct link *link); /* optional, after the greeting */
	bool lacks_calendar;
};

struct link {
	const struct peer *peer;
	struct writer requests; /* write a plan here, then call link_send */
	char *failure;          /* once set, the link is of no more use */
	bool not_its_fault;     /* the failure says nothing about the kernel that is measured */
	bool emulator_failed;   /* QEMU itself gave up */
	struct bytes preamble;  /* sent while waiting for the greeting */
	size_t preamble_sent;
	bool is_killed;     /* in the end, since it has nothing to clean up */
	int monitor;        /* QEMU's, if the guest is to stand still between plans; otherwise -1 */
	int console;        /* a guest's log */
	bool serves_stdout; /* it fails as soon as nobody reads our standard output */
	const char *boot_id;   /* that the agent must find, or NULL */
	struct plugin *plugin; /* or NULL */
	struct bytes config;   /* that lies beside a guest's image */
	struct progress {
		uint64_t console_bytes;
		uint64_t cpu_ns;
		uint64_t silence_ns;   /* that a boot may keep at any one time */
		uint64_t boot_left_ns; /* for all of it */
	} progress;
	struct known_fact {
		const char *name;
		char *text;
	} * facts; /* what the host knows of a guest; these win over the agent's */
	size_t fact_count;
	struct link *next_killed;
	pid_t process;
	uint64_t frames;
	uint64_t stray_lines;
	uint64_t patience_ns;
	struct line_reader answers;
};

/* Runs a command that becomes an agent. The plan's input and output are set here. */
struct link *link_start(struct child_plan plan);

/* Sets `is_killed`. That holds if this program exits too, since a guest does not watch its input.
 */
void link_kill_at_exit(struct link *link);

/* Takes over `text`. */
void link_add_fact(struct link *link, const char *name, char *text);
const char *link_fact(const struct link *link, const char *name); /* NULL if it has none */

/* A link that has failed before it began. Takes over `cause`. */
struct link *link_refused(char *cause);

/* Waits for the agent's greeting, unless that has come. Check `failure`. */
void link_greet(struct link *link, uint64_t patience_ns);

/* The agent has `patience_ns` to answer. */
void link_send(struct link *link, uint64_t patience_ns);

/* False after the last answer to the plan, on failure, and after Ctrl-C. */
bool link_next(struct link *link, struct record *answer);

/* Takes over `cause`, which is on the heap. The first cause stands. */
void link_fail(struct link *link, char *cause);

/* The same, for trouble on our own side. */
void link_fail_by_us(struct link *link, char *cause);

/* The agent ends its children when its input closes; this waits for that. */
void link_close(struct link *link);

#endif
