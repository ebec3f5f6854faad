/* What separate runs saw of one test, and of the machine around it. */
#ifndef KINDEX_JUDGE_COMPARE_SIGHTINGS_H
#define KINDEX_JUDGE_COMPARE_SIGHTINGS_H

#include "judge/analyse/steady.h"
#include "judge/analyse/summary.h"
#include "judge/compare/evidence.h"
#include "judge/compare/replication.h"

/* What one run saw of one test. */
struct sighting {
	const struct run *run;
	const struct section *section;
	struct summary summary;
	struct steady steady;
};

struct sightings {
	struct sighting *items;
	size_t count;
};

/* One side on one basis. The conditions are means over its runs. */
struct side_evidence {
	struct pooled pooled;
	struct moments probe; /* logarithms of the probe's time */
	struct moments stalls;
	struct moments others;
};

/* Of the runs that have a result. The caller frees the items. */
struct sightings gather(const struct run_set *side, const struct question *question);

struct side_evidence classic_evidence(const struct comparison *comparison,
				      const struct sightings *sightings, double allowance);

/* The logarithm of how much longer the probes took on the new side. */
double probe_gap(const struct side_evidence sides[SIDES]);

/* What may have moved one side and not the other is never taken out, since the kernel could be
 * its cause. It widens the interval instead. */
double possible_bias(const struct side_evidence sides[SIDES], enum basis basis);

void note_conditions(struct comparison *comparison, const struct side_evidence sides[SIDES],
		     uint64_t copies);

#endif
