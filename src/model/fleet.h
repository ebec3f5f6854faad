/* Many machines that were measured at once. */
#ifndef KINDEX_MODEL_FLEET_H
#define KINDEX_MODEL_FLEET_H

#include <stdbool.h>
#include <stddef.h>

struct host {
	char *name;
	char *file;       /* its run file, or NULL if it sent none */
	bool has_run;     /* that file could be written */
	char *last_words; /* on its standard error, or ClusterShell's about it; or NULL */
	char *failure;    /* NULL if its run is whole */
};

struct fleet {
	const char *folder;
	struct host *hosts; /* in ClusterShell's order */
	size_t count;
};

/* NULL if there is none of that name. */
struct host *fleet_host(const struct fleet *fleet, const char *name);

void fleet_free(struct fleet *fleet);

#endif
