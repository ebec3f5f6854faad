/* The user's git checkout, which is only read. Trouble ends the program. */
#ifndef KINDEX_CLI_CHECKOUT_H
#define KINDEX_CLI_CHECKOUT_H

#include "judge/series.h"

/* Hooks, monitors and submodules are the business of the user's own work tree. */
#define GIT(...)                                                                                   \
	((const char *const[]){"git", "--no-optional-locks", "-c", "core.hooksPath=/dev/null",     \
			       "-c", "core.fsmonitor=", "-c", "submodule.recurse=false",           \
			       __VA_ARGS__, NULL})

/* Adds the lines that it prints, if `lines` is not NULL. What it complains of is shown unless it is
 * expected to fail. */
bool run_git(const char *const *words, struct words *lines, bool may_fail);

struct checkout {
	char *top;
	char *prefix; /* from there to the current folder: empty, or with a slash at its end */
};

/* The one that the current folder is in. */
struct checkout checkout_here(void);

/* The id of its commit, on the heap; NULL outside a checkout, and without git. */
char *checkout_head(void);

/* Gives the series its commits, along first parents, and the number of files with edits. */
void checkout_list(struct patch_series *series);

#endif
