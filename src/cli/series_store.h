/* Where a series keeps what it has measured: a folder that is named by a digest of all that went
 * into the results but the commits, and in it a folder for each commit. */
#ifndef KINDEX_CLI_SERIES_STORE_H
#define KINDEX_CLI_SERIES_STORE_H

#include "cli/build.h"
#include "cli/worktree.h"

struct series_store {
	const struct job *job;
	const struct target *target;
	const struct build *build;
	char *folder;              /* absolute */
	struct untracked *configs; /* the user's, that the worktree gets copies of */
	size_t config_count;
	uint64_t workload;
	uint64_t fixed;           /* what cannot change while the series runs */
	uint64_t outside_configs; /* which the build reads in place */
	char *alias; /* a link to the folder, under the digest of what the last build left; or NULL
		      */
};

struct series_store store_open(const struct checkout *checkout, const struct target *target,
			       const struct build *build, const struct patch_series *series,
			       const struct job *job);

/* Each ends the program if an input is no longer what the earlier commits had. */
void store_before_build(const struct series_store *store);
void store_before_boot(const struct series_store *store);

/* A build may write to its own inputs, as olddefconfig does. That must not hide the results. */
void store_after_build(struct series_store *store);

/* Gives the commit the runs that are there, or its failure. */
void store_recall(const struct series_store *store, struct commit *commit);
/* The same for all commits of a timed series, whose runs count only if they took turns. Gives
 * whether some commit's first boot was cut short. */
bool store_recall_turns(const struct series_store *store, struct patch_series *series);
void store_failure(const struct series_store *store, const struct commit *commit);

/* Of a file in the commit's folder, or with "" of that folder; on the heap. */
char *store_path(const struct series_store *store, const struct commit *commit, const char *name);
/* Of the next boot. */
char *store_run_path(const struct series_store *store, const struct commit *commit);

void store_close(struct series_store *store);

#endif
