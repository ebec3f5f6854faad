/* Measures many machines at once. ClusterShell does the fan-out. */
#ifndef KINDEX_MEASURE_FLEET_FLEET_H
#define KINDEX_MEASURE_FLEET_FLEET_H

#include "model/baseline/baseline.h"
#include "model/fleet.h"
#include "model/settings.h"

struct fleet_plan {
	const struct settings *settings;
	const char *programs;
	const char *worker; /* NULL and 0 leave these to ClusterShell's configuration */
	uint64_t fanout;
	uint64_t limit_s;                /* for each host */
	struct bytes script;             /* set by fleet_prepare */
	const char *command_line;        /* these two go into each run file */
	const struct baseline *baseline; /* or NULL */
};

/* When a host that runs these tests is late. A name that is no test is an error. */
uint64_t fleet_usual_limit_s(const struct fleet_plan *plan, struct error *error);

/* The hosts of a ClusterShell node set. Free them even after an error. */
struct fleet fleet_of_nodes(const char *nodes, struct error *error);

/* Packs the programs and the settings into the plan's script. */
void fleet_prepare(struct fleet_plan *plan, struct error *error);

/* Gives each host its file in the fleet's folder, and its failure if it has one. */
void fleet_measure(struct fleet *fleet, const struct fleet_plan *plan, struct error *error);

/* What fleet_measure runs: the plan's script on every host. It hands over each line that a host
 * prints, until there is an error, and sets the hosts' last words. */
typedef void line_taker(void *context, struct host *host, const struct line *line);
void clush_run(struct fleet *fleet, const struct fleet_plan *plan, line_taker *take_line,
	       void *context, struct error *error);

#endif
