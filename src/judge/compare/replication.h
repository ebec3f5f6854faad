/* Pools the runs of one side. The unit of replication is the boot where there are several, and
 * otherwise the run. */
#ifndef KINDEX_JUDGE_COMPARE_REPLICATION_H
#define KINDEX_JUDGE_COMPARE_REPLICATION_H

#include "stats/interval.h"

#include <stdbool.h>

/* With fewer units than this, they are assumed to vary by RUN_ALLOWANCE at least. It is a
 * judgement of what memory layout alone does to a kernel from one boot to the next. */
enum { FEWEST_UNITS = 3 };
#define RUN_ALLOWANCE 0.02

/* Under an emulator, the layout of its translated code differs too. */
#define EMULATED_ALLOWANCE 0.05

struct observation {
	const char *boot; /* NULL if not known */
	double value;
	double least_variance;    /* runs cannot truly agree better than this */
	struct variance cautious; /* how far off the run may be, going by itself alone */
};

struct pooled {
	size_t units;
	double mean;
	struct variance variance; /* of the mean; NAN if nothing can be said */
	bool assumed;
	double least_variance; /* of the mean, going by the variation inside the runs */
};

/* `across_boots`: the other side is from another boot. `allowance` is a standard deviation. */
struct pooled pool(const struct observation *observations, size_t count, bool across_boots,
		   double allowance);

#endif
