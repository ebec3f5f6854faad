/* What the parts of `check` share. Trouble ends the program. */
#ifndef KINDEX_CLI_CHECK_CHECK_H
#define KINDEX_CLI_CHECK_CHECK_H

#include "cli/checkout.h"
#include "cli/command.h"

/* How kernels are made. */
struct recipe {
	struct words variables; /* for make */
	struct bytes config;    /* the options that are asked for */
	bool is_users_config;
	uint64_t cpus;
	uint64_t digest; /* of those, and of the compiler */
};

struct check {
	const struct job *job;
	struct checkout checkout;
	struct recipe recipe;
	char *cache;
	struct words tests; /* that the user named */
	struct guest_options guest;
	bool takes_all;
	struct patch_series series;
	char **trees; /* git's, for each commit */
	/* What each test runs: on the start's kernel, and where that differs on a later commit's.
	 * NULL until they are known. */
	struct run *surveys[SIDES];
	size_t surveyed_commit;
	struct run_set runs;  /* all that the comparisons borrow */
	char *first_answer;   /* to be told if a further count keeps the user waiting, or NULL */
	uint64_t shown_error; /* a digest of the last build's that was shown */
};

/* cache.c. An entry is a folder that is named by a digest of what went into it. */

/* The entry's path, on the heap. If it exists, it now counts as the last used. */
char *cache_entry(const struct check *check, const char *kind, uint64_t digest);

/* Waits for any other check, and keeps the next one out until this program ends. */
void cache_lock(const struct check *check);

/* An empty folder that cache_publish turns into an entry, on the heap. Both need the lock. */
char *cache_draft(const struct check *check);
void cache_publish(const struct check *check, const char *entry);

/* Removes the entries that were used longest ago, down to the cache's bound. */
void cache_trim(const struct check *check);

/* Runs a program that must succeed. `words` ends with NULL. */
void run_tool(const char *const *words);

/* recipe.c. `config` is the user's file; it and `system` may be NULL. It also finds out whether the
 * tools are there. */
struct recipe recipe_of(struct words variables, const char *config,
			const struct file_system *system);

/* The shell's command that makes that goal in `folder`, on the heap. */
char *recipe_command(const struct recipe *recipe, const char *folder, const char *goal);
void recipe_free(struct recipe *recipe);

/* kernels.c */

/* For messages: "1ae2311719b1 (pipe: add a comment)", on the heap. */
char *commit_title(const struct commit *commit);

uint64_t kernel_digest(const struct check *check, size_t commit);

/* The folder of its bzImage, vmlinux, System.map and .config, on the heap. It is built if need be.
 * NULL if the commit has failed, or after an interruption. */
char *kernel_of(struct check *check, size_t commit);
bool kernel_is_built(const struct check *check, size_t commit);

/* The options that are set in such a folder, as a run has them. */
struct words kernel_config(const char *kernel);

/* counts.c */

/* The user's own configuration may have too few CPUs to share anything. */
void fit_guest(struct check *check, const struct words *config);

/* Of all that decides a count of those tests, but for the kernels. */
uint64_t counts_digest(const struct check *check, const struct words *tests);

/* Counts a kernel against another, or by itself, unless the cache has that `attempt`. `commits` and
 * `runs` have `count` members. False if one has failed, or after an interruption. */
bool count_kernels(struct check *check, size_t count, const size_t *commits,
		   const struct words *tests, uint64_t attempt, struct run **runs);

/* pairs.c */

/* From one commit's kernel to a later one's. */
struct kernel_pair {
	size_t commits[SIDES];
	struct words config;    /* of the later one */
	struct words differing; /* the functions whose code does */
	bool has_digests;
	struct run *runs[SIDES];     /* NULL if no test runs the changed code */
	struct run *boots[SIDES][2]; /* those, and any second count of the tests that strayed */
	struct run_set sides[SIDES];
	bool has_all_tests;
	/* NULL, or the tests that moved in a range around it, of which all were counted. */
	const struct words *moved_tests;
};

/* Builds and counts what it must. With `may_stop`, a loss in the first tests ends it. False if a
 * kernel has failed, or after an interruption. */
bool judge_pair(struct check *check, struct kernel_pair *pair, struct cost *cost, bool may_stop);

/* For a change that no test of the pair can reach. */
void judge_uncounted(struct cost *cost, const struct kernel_pair *pair);

/* For a change that the tests which the user named did not reach. */
void find_other_tests(struct check *check, struct cost *cost);

struct diff diff_between(const struct check *check, size_t old, size_t new,
			 const struct words *config);
void pair_free(const struct check *check, struct kernel_pair *pair);

/* judging.c. Gives the series its total and its rows. */
void judge_series(struct check *check);

#endif
