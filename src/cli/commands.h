/* The commands of kindex. Each gives the exit status. */
#ifndef KINDEX_COMMANDS_H
#define KINDEX_COMMANDS_H

#include "baseline/shelf.h"
#include "cli/options.h"
#include "target/target.h"

struct places {
	const char *root; /* holds baselines/ and the awk programs under src/ */
	const char *results;
	struct shelf shelf;
	struct target target;
};

int command_measure(const struct options *options, const struct places *places);
int command_report(const struct options *options, const struct places *places);
int command_baseline(const struct options *options, const struct places *places);
int command_list(const struct options *options, const struct places *places);

/* The stages from a run to a finished report. */
struct report *make_report(const struct run *run, const struct baseline *baseline,
			   const struct places *places);

/* On standard output, in the format asked for. */
void print_reports(struct report *const *reports, size_t count, const struct options *options,
		   const struct places *places);

#endif
