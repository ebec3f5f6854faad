/* Runs one shell script on every host of a fleet, through clush. */
#ifndef KINDEX_MEASURE_FLEET_CLUSH_H
#define KINDEX_MEASURE_FLEET_CLUSH_H

#include "base/bytes.h"
#include "measure/fleet/fleet.h"

struct clush_plan {
	struct bytes script;
	const char *worker; /* NULL and 0 leave these to ClusterShell's configuration */
	uint64_t fanout;
	uint64_t limit_s; /* for each host */
	void (*take_line)(void *context, struct host *host, const struct line *line);
	void *context;
};

/* Hands over each line that a host prints, and sets the hosts' last words. */
void clush_run(struct fleet *fleet, const struct clush_plan *plan);

#endif
