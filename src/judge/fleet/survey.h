/* The figures of a fleet: a sheet for each copy count, with a row for each host. */
#ifndef KINDEX_JUDGE_FLEET_SURVEY_H
#define KINDEX_JUDGE_FLEET_SURVEY_H

#include "measure/fleet/fleet.h"
#include "stats/outliers.h"

#define SCORE_COLUMN "score"

struct column {
	const char *name; /* a test, or SCORE_COLUMN */
	const char *unit; /* or NULL */
	double *figures;  /* one for each host; NAN where there is none */
	struct crowd crowd;
};

struct survey_sheet {
	uint64_t copies;
	struct column *columns; /* the score's is the last */
	size_t column_count;
};

struct survey {
	struct survey_sheet *sheets; /* by rising copy count */
	size_t sheet_count;
};

struct survey survey_of(const struct fleet *fleet);
void survey_free(struct survey *survey);

/* These take a host's place in the fleet. */
bool sheet_has_host(const struct survey_sheet *sheet, size_t host);
bool sheet_has_outlier(const struct survey_sheet *sheet, size_t host);

/* "failed", "outlier" or "ok". */
const char *survey_status(const struct survey *survey, const struct fleet *fleet, size_t host);

#endif
