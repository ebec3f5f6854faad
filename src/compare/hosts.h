/* Runs of a fleet, in which each host is compared with itself. */
#ifndef KINDEX_HOSTS_H
#define KINDEX_HOSTS_H

#include "compare/comparison.h"

/* Fills in the comparison's hosts if all of its runs are from fleets of several hosts. Warns of a
 * host that only one side has. */
void hosts_match(struct comparison *comparison);

bool host_is_shared(const struct host_runs *host);
void hosts_free(struct comparison *comparison);

#endif
