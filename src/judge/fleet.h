/* The figures of a fleet: a sheet for each copy count, with a row for each host. */
#ifndef KINDEX_JUDGE_FLEET_H
#define KINDEX_JUDGE_FLEET_H

#include "judge/analyse/report.h"
#include "model/fleet.h"
#include "stats/outliers.h"

struct column {
	const char *name; /* a test, or a score */
	const char *unit; /* or NULL */
	double *figures;  /* one for each host; NAN where there is none */
	struct peers peers;
};

struct fleet_sheet {
	uint64_t copies;
	struct column *columns; /* the scores' are the last */
	size_t column_count;
};

struct fleet_table {
	const struct fleet *fleet;
	struct fleet_sheet *sheets; /* by rising copy count */
	size_t sheet_count;
};

/* `reports` has an entry for each host: NULL for one with no run. */
struct fleet_table fleet_table_of(const struct fleet *fleet, struct report *const *reports);
void fleet_table_free(struct fleet_table *table);

/* These take a host's place in the fleet. */
bool sheet_has_host(const struct fleet_sheet *sheet, size_t host);
bool sheet_has_outlier(const struct fleet_sheet *sheet, size_t host);

/* "failed", "outlier" or "ok". */
const char *host_status(const struct fleet_table *table, size_t host);

#endif
