/* Many machines measured at once. ClusterShell does the fan-out. */
#ifndef KINDEX_MEASURE_FLEET_FLEET_H
#define KINDEX_MEASURE_FLEET_FLEET_H

#include "judge/analyse/report.h"

struct host {
	char *name;
	char *file;       /* its run file, or NULL if it sent none */
	char *last_words; /* on its standard error, or ClusterShell's about it; or NULL */
	char *failure;    /* NULL if its run is whole */
	struct run *run;  /* this and the next are NULL without a file */
	struct report *report;
};

struct fleet {
	const char *folder;
	struct host *hosts; /* in ClusterShell's order */
	size_t count;
};

/* The hosts of a ClusterShell node set. A bad set or name ends the program. */
struct fleet fleet_of_nodes(const char *nodes);

/* NULL if there is none of that name. */
struct host *fleet_host(const struct fleet *fleet, const char *name);

void fleet_free(struct fleet *fleet);

#endif
