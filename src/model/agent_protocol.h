#ifndef KINDEX_MODEL_AGENT_PROTOCOL_H
#define KINDEX_MODEL_AGENT_PROTOCOL_H

#include <stdbool.h>
#include <stdint.h>

/* The agent greets with this. Raise it when a request or an answer changes its meaning. */
#define AGENT_PROTOCOL "5"

/* Why a test fails that is faster than any CPU. */
#define EMPTY_LOOP                                                                                 \
	"its loop does nothing (run must repeat its work as often as it is told, in a way that "   \
	"the compiler cannot remove)"

/* In a kernel: guest. The serial port to the host, and a file of four lines: the seconds to wait
 * after boot, the folder to work in, PATH, and a record with the rest of these settings. */
struct guest_settings {
	uint64_t settle_s;
	uint64_t late_cpus;      /* after the first, for the agent to start */
	const char *file_system; /* for /tmp, or NULL */
	bool has_disk;
	bool has_plugin;
	bool sends_symbols;
	bool sends_variables; /* among them */
};

#define GUEST_LINK "/dev/kindex-link"
#define GUEST_DISK "/dev/kindex-disk"
#define GUEST_MODULES "/modules"
#define GUEST_SETTINGS "/settings"

/* In the agent's environment: the folder that stands for / to the files that came along. */
#define CARRIED_ROOT_VARIABLE "KINDEX_CARRIED"

#endif
