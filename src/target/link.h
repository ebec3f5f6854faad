/* A conversation with an agent, however it was reached. */
#ifndef KINDEX_LINK_H
#define KINDEX_LINK_H

#include "base/lines.h"
#include "record/writer.h"

#include <sys/types.h>

struct link {
	struct writer orders; /* write a plan here, then call link_send */
	char *failure;        /* once set, the link is of no more use */
	pid_t process;
	uint64_t frames;
	uint64_t stray_lines;
	uint64_t patience_ns;
	struct line_reader answers;
};

/* Runs a command that becomes an agent, and waits for its greeting. Check `failure`. */
struct link *link_open(const char *const *words, uint64_t patience_ns);

/* The agent has `patience_ns` to answer. */
void link_send(struct link *link, uint64_t patience_ns);

/* False after the last answer to the plan, on failure, and after Ctrl-C. */
bool link_next(struct link *link, struct record *answer);

/* Takes over `cause`, which is on the heap. The first cause stands. */
void link_fail(struct link *link, char *cause);

/* The agent ends its children when its input closes; this waits for that. */
void link_close(struct link *link);

#endif
